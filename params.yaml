# docs/pipeline.md explains each parameter.
seeds: 5

ethereum:
  source: published # or synthetic, custom
  path: your-data/placeholder.txt
  own_models: {} # such as {knn: {class: sklearn.neighbors.KNeighborsClassifier, n_neighbors: 9}}
  table: {label: label, positive: null, ignore: []}
  split:
    train: {fraud: 160, others: 160}
    test: {fraud: 1000, others: 10000}
    bags: 5
    seed: null # null is the authors' rows
    fresh_draws: 10

# Ray's protocol: raw features and the libraries' defaults.
model:
  sigma: 150
  svm: {C: 1.0, gamma: scale}
  logistic: {C: 1.0, max_iter: 100}
  lgbm: {n_estimators: 100, learning_rate: 0.1, num_leaves: 31}
  rf: {n_estimators: 100, min_samples_leaf: 1}
  xgboost: {n_estimators: 100, learning_rate: 0.3, max_depth: 6}
  qsvm: {feature_map: zz, scaling: null, C: 1.0, shots: null}
  vqc: {feature_map: zz, scaling: null, ansatz: two_local, layers: 2, optimizer: cobyla, max_iter: 100, readout: parity}
  qubo_svm: {scaling: null, precision: [1, 2], num_reads: 10}

# The other ways to read Ray, under which each claim is judged too.
readings: {draws: 20, ansatz_draws: 3, shots: 1024, device: fake_belem}

crosscheck: {rows: 8, tolerance: 1.0e-6}

ansatz:
  sweep:
    circuits: [1, 2, 3, 4, 5, 6, 7, 8, 9, 10, 11, 12, 13, 14, 15, 16, 17, 18, 19]
    encodings: [z, zz, amplitude]
    layers: [1, 2]
  control: {evaluations_per_weight: 10, seeds: 3}
  fidelity_pairs: 5000

scaling:
  sizes: [320, 1000, 2500, 5000, 10000, 20000]
  repeats: 2

hardware:
  rows: 300
  ibm:
    backends: [fake_belem, fake_geneva, fake_mumbai] # any other name is a real, paid device
    shots: 1024
    train_on_device: false
    kernel_block: 5
    budget_seconds: 300
    paid_seeds: 1
  anneal:
    solver: simulated # qpu and hybrid are D-Wave's paid services
    train_rows: null
    budget_seconds: 30
    paid_seeds: 1

tuned:
  prevalence: 0.0909
  real_prevalence: 0.000392
  false_positive_rates: [0.01, 0.001]

# Each list holds the sizes to try. These are D'Amico's winners.
network:
  device: cpu
  gcn: {conv: [[50, 10]], linear: [[50, 30]]}
  cp_gcn: {conv: [[12, 5]], linear: [[25, 15]], rank: [[10, 4]]}

ethereum_graph:
  source: sample # or published, synthetic, custom
  path: your-data/placeholder.txt
  own_models: {}
  transactions: {keep_failed: false, positive: null, sender: null, receiver: null, value: null, unit: null}
  split:
    train: {fraud: 160, others: 160}
    validation_share: 0.2
    skyline_test_share: 0.2
    seed: 0
  schedule: {epochs: 500, learning_rate: 0.01, weight_decay: 5.0e-5, fraud_weight: 0.5, patience: 50}
  skyline:
    seeds: 1
    schedule: {epochs: 200, learning_rate: 0.01, weight_decay: 5.0e-5, fraud_weight: balanced, patience: 20}
    lgbm: {n_estimators: 500, learning_rate: 0.05, class_weight: balanced, patience: 30}

elliptic:
  source: graph-only # or published, synthetic, custom
  path: your-data/placeholder.txt
  own_models: {}
  local_features: 94
  time_step: false # whether the networks see it
  reading_seeds: 2
  split: {train_steps: 29, validation_steps: 5, test_steps: 15, hidden_share: 0, seed: 0}
  schedule: {epochs: 500, learning_rate: 0.001, weight_decay: 5.0e-5, fraud_weight: 0.7, patience: null}
  rf: {n_estimators: [50], min_samples_leaf: [1, 5, 20]}
  xgboost: {n_estimators: [50], max_depth: [3, 6], learning_rate: [0.1, 0.3]}
  qboost: {n_estimators: [50], max_depth: [3], max_features: [0.5], regularization: [0, 0.1, 0.2, 0.4]}
  annealer: {solver: simulated, budget_seconds: 30, paid_seeds: 1}
  detector:
    hops: 3
    trees:
      extra_trees: {n_estimators: [150], min_samples_leaf: [10, 25], max_features: [0.3]}
      lgbm: {n_estimators: [200], learning_rate: [0.04], num_leaves: [31], colsample_bytree: [0.3]}

fraud_tables:
  source: published # or synthetic, custom
  path: your-data/placeholder.txt
  label: label
  train_rows: [320, 3200]
  columns: 6
  trials: 6
  draws: 3

synthetic: {accounts: 20000, transactions: 90000, fraud_share: 0.08, steps: 49, seed: 0}
