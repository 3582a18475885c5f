# What `make demo` changes in params.yaml.
seeds: 2
synthetic: {accounts: 2500, transactions: 12000, fraud_share: 0.15, steps: 49, seed: 0}
ethereum:
  source: synthetic
  split: {train: {fraud: 30, others: 30}, test: {fraud: 60, others: 600}, fresh_draws: 2}
model: {vqc: {max_iter: 30}, qubo_svm: {num_reads: 2}, rf: {n_estimators: 30}}
readings: {draws: 2, ansatz_draws: 1}
ansatz:
  sweep: {circuits: [1, 2, 9, 15]}
  control: {evaluations_per_weight: 2, seeds: 1}
  fidelity_pairs: 300
scaling: {sizes: [100, 200, 400]}
hardware: {rows: 20, ibm: {backends: [fake_belem], shots: 256, kernel_block: 3}}
ethereum_graph:
  source: synthetic
  split: {train: {fraud: 30, others: 30}}
  schedule: {epochs: 40}
  skyline: {schedule: {epochs: 40}}
elliptic:
  source: synthetic
  schedule: {epochs: 40, learning_rate: 0.02}
  rf: {n_estimators: [20], min_samples_leaf: [1, 5]}
  qboost: {n_estimators: [20]}
  detector: {trees: {extra_trees: {n_estimators: [20]}, lgbm: {n_estimators: [30]}}}
fraud_tables: {source: synthetic, train_rows: [40], columns: 3, trials: 1, draws: 2}
