# docs/pipeline.md describes the stages. A test checks each one's code, data and parameters against this file.
# `&name` marks a value and `*name` repeats it. `<<: *stage` copies a stage, whose keys can then be replaced.
# A stage's `vars` name its `study`, and the `key` that its files are named by.
vars:
  - run: python -m stages.runner
  - code:
      every_stage: [&runner stages/runner, &core src/qfraud/core, &metrics src/qfraud/evaluation/metrics.py,
        &runs src/qfraud/evaluation/runs.py, &thresholds src/qfraud/evaluation/thresholds.py]
      every_model: [&common src/qfraud/models/common, &ops src/qfraud/operations, &settings stages/common/models]
      data: [&datasets src/qfraud/datasets, &tables src/qfraud/tables, &exports src/qfraud/transactions, &sources stages/common/sources]
      quantum: [&quantum src/qfraud/quantum, &angles src/qfraud/models/circuit_classifier.py, &annealing src/qfraud/annealing, &hardware src/qfraud/hardware]
      models: [&svm src/qfraud/models/svm.py, &logistic src/qfraud/models/logistic.py, &lgbm src/qfraud/models/lgbm.py,
        &rf src/qfraud/models/rf.py, &extra src/qfraud/models/extra_trees.py, &xgboost src/qfraud/models/xgboost.py,
        &qsvm src/qfraud/models/qsvm.py, &vqc src/qfraud/models/vqc.py, &qubo src/qfraud/models/qubo_svm.py, &projected src/qfraud/models/projected_qsvm.py,
        &qboost src/qfraud/models/qboost.py, &path src/qfraud/models/qboost_path.py, &ensembles src/qfraud/models/ensembles, &detector src/qfraud/models/detector]
      ray: [&designs stages/common/designs.py, &lineup stages/ethereum/lineup.py, &as_ray stages/ethereum/ensembles.py,
        &sweep stages/ethereum/sweep.py, &unseen stages/ethereum/unseen.py, &readings stages/ethereum/readings]

stages:
  # Runs whenever params.yaml changes. Its outputs hold only paths, so it makes no other stage rerun.
  check_params:
    cmd: ${run} check.params
    params: [params.yaml: null]
    deps: [stages/check, stages/common/own_models, stages/ethereum/schema.py, stages/ethereum/fetch.py,
      stages/ethereum_graph/schema.py, stages/ethereum_graph/fetch.py, stages/elliptic/schema.py, stages/elliptic/fetch.py,
      stages/fraud_tables/schema.py, stages/fraud_tables/fetch.py, &published stages/fraud_tables/published.py, src/qfraud/models/catalogue.py,
      *sources, *datasets, *tables, *exports, *runner, *core, *metrics, *runs, *thresholds]
    outs: [data/own_classes.txt: {cache: false}, data/ethereum/user_files.txt: {cache: false},
      data/ethereum_graph/user_files.txt: {cache: false}, data/elliptic/user_files.txt: {cache: false}, data/fraud_tables/user_files.txt: {cache: false}]
  own_models:
    foreach: {ethereum: f1, ethereum_graph: f1, elliptic: f2}
    do:
      cmd: ${run} common.own_models.train ${key} ${item}
      params: [seeds, "${key}.own_models"]
      deps: ["data/${key}/own_sources", "data/${key}/features.npz", "data/${key}/splits/main", stages/common/own_models,
        *settings, *common, *ops, *runner, *core, *metrics, *runs, *thresholds]
      outs: ["data/${key}/own_models.npz", "reports/${key}/metrics/own_models.json": {cache: false}]
      metrics: ["reports/${key}/own_models": {cache: false}]

  # Ray, on the seven features. Whatever reads model.sigma has a stage of its own.
  fetch: &fetch
    vars: [{study: ethereum, key: fetch}]
    cmd: &cmd ${run} ${study}.${key}
    params: ["${study}.source", "${study}.path", synthetic]
    deps: ["data/${study}/user_files", "data/${study}/user_files.txt", "stages/${study}/fetch.py",
      *sources, *datasets, *tables, *exports, *runner, *core, *metrics, *runs, *thresholds]
    # Not cached, as DVC's checkout would delete a file that a user put there.
    outs: ["data/${study}/raw": {cache: false}, &json {"reports/${study}/metrics/${key}.json": {cache: false}}]
  features: &features
    vars: [{study: ethereum, key: features, options: table}]
    cmd: *cmd
    params: ["${study}.source", "${study}.${options}"]
    deps: ["data/${study}/raw", "stages/${study}/features.py", stages/common/features.py,
      *sources, *datasets, *tables, *exports, *runner, *core, *metrics, *runs, *thresholds]
    outs: [&X "data/${study}/features.npz", &y "data/${study}/labels.npy", &receipt "data/${study}/receipts/${key}.txt", *json]
  split: &splitting
    vars: [{study: ethereum, key: split}]
    cmd: *cmd
    params: [ethereum.split, hardware.rows, readings.draws]
    deps: [*X, *y, "stages/${study}/split.py", stages/common/split.py, src/qfraud/datasets/splits.py, *runner, *core, *metrics, *runs, *thresholds]
    outs: ["data/${study}/splits", *receipt, *json]
  train:
    # Each result, with its model.
    foreach: {svm: svm, logistic: logistic, lgbm: lgbm, rf: rf, xgboost: xgboost,
      qsvm: qsvm, qsvm_z: qsvm, qsvm_amplitude: qsvm, vqc: vqc, vqc_z: vqc, vqc_amplitude: vqc}
    do: &train
      <<: &model
        cmd: *cmd
        outs: &scores ["data/${study}/scores/${key}.npz", *receipt, *json]
        metrics: ["reports/${study}/headlines/${key}.json": {cache: false}]
        plots: [&timings {"reports/${study}/timings/${key}.csv": {cache: false, y: train_seconds}}]
      vars: [study: ethereum]
      cmd: ${run} common.train ${study} ${item} ${key}
      params: [seeds, "model.${item}"]
      deps: [*X, &split "data/${study}/splits/main", stages/common/train.py, "src/qfraud/models/${item}.py", *quantum, *angles, *annealing,
        *settings, *common, *ops, *runner, *core, *metrics, *runs, *thresholds]
  train_qubo_svm: &train_qubo_svm {<<: *train, vars: [{study: ethereum, key: qubo_svm, item: qubo_svm}], params: [seeds, model.sigma, model.qubo_svm]}
  stack: &stack
    <<: &family
      cmd: *cmd
      outs: *scores
      plots: [&csv {"reports/${study}/${key}.csv": &scatter {cache: false, template: scatter, x: recall, y: precision}}]
    vars: [{study: ethereum, key: stack}]
    cmd: ${run} ethereum.stack ${key}
    params: [seeds, model.svm, model.logistic, model.lgbm, model.qsvm, model.vqc]
    deps: [*X, *split, stages/ethereum/stack.py, *designs, *lineup, *as_ray, *ensembles, *svm, *logistic, *lgbm, *qsvm, *vqc, *qubo,
      *quantum, *angles, *annealing, *settings, *common, *ops, *runner, *core, *metrics, *runs, *thresholds]
  stack_qubo: {<<: *stack, vars: [{study: ethereum, key: stack_qubo}],
    params: [seeds, model.svm, model.logistic, model.lgbm, model.qsvm, model.vqc, model.sigma, model.qubo_svm]}
  bag:
    foreach: [qsvm, vqc]
    do: &bag
      vars: [study: ethereum]
      cmd: ${run} ethereum.bag ${item}
      params: [seeds, "model.${item}"]
      deps: [*X, *split, stages/ethereum/bag.py, *designs, *lineup, *as_ray, *ensembles, "src/qfraud/models/${item}.py", *quantum, *angles, *annealing,
        *settings, *common, *ops, *runner, *core, *metrics, *runs, *thresholds]
      outs: ["data/ethereum/scores/bag_${item}.npz", "data/ethereum/receipts/bag_${item}.txt", "reports/ethereum/metrics/bag_${item}.json": {cache: false}]
      plots: ["reports/ethereum/bag_${item}.csv": *scatter]
  bag_qubo_svm: {<<: *bag, vars: [{study: ethereum, item: qubo_svm}], params: [seeds, model.sigma, model.qubo_svm]}
  crosscheck:
    <<: &table {cmd: *cmd, outs: [*receipt, *json], plots: [*csv]}
    vars: [{study: ethereum, key: crosscheck}]
    params: [crosscheck]
    deps: [*X, *split, stages/ethereum/crosscheck.py, *vqc, *quantum, *angles, *common, *ops, *runner, *core, *metrics, *runs, *thresholds]
    plots: [reports/ethereum/crosscheck.csv: {<<: *scatter, x: qiskit, y: qfraud}]
  circuits:
    <<: *table
    vars: [{study: ethereum, key: circuits}]
    params: [ansatz.sweep, ansatz.fidelity_pairs]
    deps: [*X, stages/ethereum/circuits.py, *quantum, *runner, *core, *metrics, *runs, *thresholds]
    plots: [reports/ethereum/circuits.csv: {<<: *scatter, x: kl, y: von_neumann}]
  ansatz: &ansatz
    <<: *table
    vars: [{study: ethereum, key: ansatz}]
    cmd: ${run} ethereum.ansatz ${key}
    params: [seeds, ansatz.sweep, model.vqc]
    deps: [*X, *split, stages/ethereum/ansatz.py, *sweep, *unseen, src/qfraud/models/ansatz_sweep.py, *vqc, *quantum, *angles,
      *settings, *common, *ops, *runner, *core, *metrics, *runs, *thresholds]
  ansatz_control: {<<: *ansatz, vars: [{study: ethereum, key: ansatz_control}], params: [ansatz.control, ansatz.sweep, model.vqc]}
  scaling:
    <<: *table
    vars: [{study: ethereum, key: scaling}]
    params: [scaling, model.qsvm, model.vqc]
    deps: [*X, *y, stages/ethereum/scaling.py, *datasets, *tables, *exports, *qsvm, *vqc, *quantum, *angles,
      *settings, *common, *ops, *runner, *core, *metrics, *runs, *thresholds]
    plots: [reports/ethereum/timings/scaling.csv: {<<: *scatter, x: rows, y: train_seconds}]
  # Simulated noise. It lists files, not packages, so that no other model's code repeats it.
  hardware_vqc:
    cmd: ${run} ethereum.hardware.vqc
    params: [seeds, model.vqc, hardware.ibm.backends, hardware.ibm.shots, hardware.ibm.train_on_device, hardware.ibm.paid_seeds]
    deps: [data/ethereum/features.npz, data/ethereum/splits/balanced, stages/ethereum/hardware/vqc.py, stages/ethereum/hardware/devices.py,
      src/qfraud/operations/base.py, src/qfraud/operations/composition.py, src/qfraud/operations/decisions.py, src/qfraud/operations/scaling.py,
      src/qfraud/operations/encoding.py, src/qfraud/operations/variational.py, src/qfraud/quantum/simulation, src/qfraud/quantum/circuits, src/qfraud/quantum/training,
      src/qfraud/quantum/devices, *hardware, *vqc, *angles, *settings, *common, *runner, *core, *metrics, *runs, *thresholds]
    outs: [data/ethereum/noisy_vqc.npz]
  hardware_ibm:
    <<: *family
    vars: [{study: ethereum, key: hardware_ibm}]
    cmd: ${run} ethereum.hardware.ibm
    params: [seeds, hardware.ibm, model.vqc, model.qsvm, model.lgbm]
    deps: [*X, data/ethereum/splits/balanced, data/ethereum/noisy_vqc.npz, stages/ethereum/hardware, *hardware, *lgbm, *qsvm, *vqc, *quantum, *angles,
      *settings, *common, *ops, *runner, *core, *metrics, *runs, *thresholds]
  hardware_anneal:
    <<: *family
    vars: [{study: ethereum, key: hardware_anneal}]
    params: [seeds, hardware.anneal, model.sigma, model.qubo_svm]
    deps: [*X, data/ethereum/splits/balanced, stages/ethereum/hardware_anneal.py, src/qfraud/models/relaxed_qubo_svm.py, *qubo, *annealing, *hardware,
      *settings, *common, *ops, *runner, *core, *metrics, *runs, *thresholds]
  tuned: &tuned
    <<: *table
    vars: [{study: ethereum, key: tuned}]
    params: [tuned]
    deps: [*X, *split, data/ethereum/splits/draws, "stages/ethereum/${key}.py", stages/ethereum/draws.py, *detector,
      *svm, *logistic, *lgbm, *rf, *extra, *xgboost, *qsvm, *projected, *vqc, *qubo, *quantum, *angles, *annealing,
      *settings, *common, *ops, *runner, *core, *metrics, *runs, *thresholds]
    outs: [*receipt, *json, reports/ethereum/lgbm_grid.csv: {cache: false}]
  detector: {<<: [*model, *tuned], vars: [{study: ethereum, key: detector}], params: [seeds, tuned], plots: [*timings, *csv]}
  # Ray under each reading.
  readings: &reading
    vars: [{study: ethereum, key: readings}]
    cmd: ${run} ethereum.readings.models ${key}
    params: [seeds, readings, model.svm, model.logistic, model.lgbm, model.rf, model.xgboost, model.qsvm, model.vqc, model.qubo_svm]
    deps: [*X, *split, &draws data/ethereum/splits/readings, *readings, *designs, *lineup, *as_ray, *ensembles, *svm, *logistic, *lgbm, *rf, *xgboost,
      *qsvm, *vqc, *qubo, *quantum, *angles, *annealing, *settings, *common, *ops, *runner, *core, *metrics, *runs, *thresholds]
    outs: *scores
  readings_qubo: {<<: *reading, vars: [{study: ethereum, key: readings_qubo}],
    params: [seeds, readings, model.svm, model.logistic, model.lgbm, model.qsvm, model.vqc, model.qubo_svm, model.sigma]}
  readings_ansatz:
    <<: *table
    vars: [{study: ethereum, key: readings_ansatz}]
    cmd: ${run} ethereum.readings.circuits
    params: [seeds, readings.draws, readings.ansatz_draws, ansatz.sweep, model.vqc]
    deps: [*X, *split, *draws, *readings, *designs, *sweep, *unseen, src/qfraud/models/ansatz_sweep.py, *vqc, *quantum, *angles,
      *settings, *common, *ops, *runner, *core, *metrics, *runs, *thresholds]
    plots: [reports/ethereum/readings_ansatz.csv: {<<: *scatter, x: macro_recall, y: macro_precision}]
  readings_noise: {<<: *reading, vars: [{study: ethereum, key: readings_noise}], cmd: "${run} ethereum.readings.noise", params: [seeds, readings, model.vqc, model.lgbm],
    deps: [*X, data/ethereum/splits/balanced, *draws, *readings, *designs, *lineup, stages/ethereum/hardware, *hardware, *lgbm, *vqc, *quantum, *angles,
      *settings, *common, *ops, *runner, *core, *metrics, *runs, *thresholds]}
  tables: &report
    vars: [{study: ethereum, key: tables}]
    cmd: ${run} ${study}.report.tables
    params: [seeds, readings, tuned.false_positive_rates]
    deps: [*X, *y, "data/${study}/splits", "data/${study}/scores", "data/${study}/receipts", "data/${study}/own_models.npz",
      "reports/${study}/metrics/own_models.json", "stages/${study}", stages/common, stages/report, src/qfraud/reporting,
      src/qfraud/evaluation, src/qfraud/models, *quantum, *annealing, *ops, *runner, *core]
    outs: ["reports/${study}/tables.md": {cache: false}, "reports/${study}/timings.md": {cache: false}, *json]
    plots: ["reports/${study}/figures": {cache: false}, "reports/${study}/curves": {cache: false, x: recall, y: precision}]

  # The parts of Ray that need edges.
  fetch_ethereum_graph: {<<: *fetch, vars: [{study: ethereum_graph, key: fetch}]}
  features_ethereum_graph: {<<: *features, vars: [{study: ethereum_graph, key: features, options: transactions}]}
  split_ethereum_graph: {<<: *splitting, vars: [{study: ethereum_graph, key: split}], params: [ethereum_graph.split]}
  graph_train:
    foreach: {svm: svm, logistic: logistic, lgbm: lgbm, rf: rf, xgboost: xgboost, qsvm: qsvm, vqc: vqc}
    do: {<<: *train, vars: [study: ethereum_graph]}
  graph_train_qubo_svm: {<<: *train_qubo_svm, vars: [{study: ethereum_graph, key: qubo_svm, item: qubo_svm}]}
  graph_network:
    foreach: &networks {gcn: gcn, cp_gcn: cp_gcn}
    do: &network
      <<: *model
      vars: [{study: ethereum_graph, split: network}]
      cmd: ${run} ${study}.network ${item} ${split}
      params: [seeds, network.device, "network.${item}", "${study}.schedule"]
      deps: [*X, "data/${study}/splits/${split}", "stages/${study}/network.py", stages/common/network.py, src/qfraud/graph,
        *runner, *core, *metrics, *runs, *thresholds]
  graph_stack:
    <<: *family
    vars: [{study: ethereum_graph, key: stack}]
    params: [seeds, model.qsvm, model.lgbm, model.logistic]
    deps: [*X, *split, data/ethereum_graph/scores/gcn.npz, stages/ethereum_graph/stack.py, stages/ethereum_graph/lineup.py, *designs,
      *ensembles, *logistic, *lgbm, *qsvm, *quantum, *angles, *settings, *common, *ops, *runner, *core, *metrics, *runs, *thresholds]
  skyline_gcn: {<<: *network, vars: [{study: ethereum_graph, split: skyline, key: skyline_gcn, item: gcn}],
    params: [network.device, network.gcn, ethereum_graph.skyline.seeds, ethereum_graph.skyline.schedule]}
  skyline_lgbm: {<<: *model, vars: [{study: ethereum_graph, key: skyline_lgbm}], params: [ethereum_graph.skyline.lgbm, ethereum_graph.skyline.seeds],
    deps: [*X, data/ethereum_graph/splits/skyline, stages/ethereum_graph/skyline_lgbm.py, *lgbm, *settings, *common, *ops, *runner, *core, *metrics, *runs, *thresholds]}
  tables_ethereum_graph: {<<: *report, vars: [{study: ethereum_graph, key: tables}], params: []}

  # D'Amico.
  fetch_elliptic: {<<: *fetch, vars: [{study: elliptic, key: fetch}]}
  features_elliptic: {<<: *features, vars: [{study: elliptic, key: features, options: local_features}]}
  split_elliptic: {<<: *splitting, vars: [{study: elliptic, key: split}], params: [elliptic.split]}
  elliptic_network:
    foreach: *networks
    do: {<<: *network, vars: [{study: elliptic, split: main}], params: [seeds, network.device, "network.${item}", elliptic.schedule, elliptic.time_step]}
  elliptic_trees:
    # Each result, with its command.
    foreach: {rf: trees rf, xgboost: trees xgboost, detector: neighbourhood_trees}
    do:
      <<: *model
      vars: [study: elliptic]
      cmd: ${run} elliptic.${item}
      params: [seeds, "elliptic.${key}"]
      deps: [*X, *split, stages/elliptic/trees.py, stages/elliptic/neighbourhood_trees.py, &search stages/elliptic/search, src/qfraud/datasets/structure.py,
        *rf, *xgboost, *extra, *lgbm, *settings, *common, *ops, *runner, *core, *metrics, *runs, *thresholds]
  elliptic_hybrid:
    foreach: [gcn, cp_gcn]
    do:
      vars: [study: elliptic]
      cmd: ${run} elliptic.trees rf ${item}
      params: [seeds, elliptic.rf]
      deps: [*X, *split, "data/elliptic/scores/${item}.npz", stages/elliptic/trees.py, *search, *rf, *settings, *common, *ops, *runner, *core, *metrics, *runs, *thresholds]
      outs: ["data/elliptic/scores/${item}_rf.npz", "data/elliptic/receipts/${item}_rf.txt", "reports/elliptic/metrics/${item}_rf.json": {cache: false}]
      metrics: ["reports/elliptic/headlines/${item}_rf.json": {cache: false}]
      plots: ["reports/elliptic/timings/${item}_rf.csv": {cache: false, y: train_seconds}]
  elliptic_qboost: &elliptic_qboost
    <<: *model
    vars: [{study: elliptic, key: qboost}]
    params: [seeds, elliptic.qboost, elliptic.annealer]
    deps: [*X, *split, &boosting stages/elliptic/qboost.py, *search, *qboost, *path, *annealing, *hardware,
      *settings, *common, *ops, *runner, *core, *metrics, *runs, *thresholds]
  elliptic_hybrid_qboost: {<<: *elliptic_qboost, vars: [{study: elliptic, key: cp_gcn_qboost}], cmd: "${run} elliptic.qboost cp_gcn",
    deps: [*X, *split, data/elliptic/scores/cp_gcn.npz, *boosting, *search, *qboost, *path, *annealing, *hardware,
      *settings, *common, *ops, *runner, *core, *metrics, *runs, *thresholds]}
  # D'Amico under each reading.
  readings_networks: {<<: *family, vars: [{study: elliptic, key: readings_networks}], cmd: "${run} elliptic.readings.networks",
    params: [elliptic.reading_seeds, network, elliptic.schedule, elliptic.time_step],
    deps: [*X, *split, stages/elliptic/readings, stages/elliptic/network.py, stages/common/network.py, src/qfraud/graph, *runner, *core, *metrics, *runs, *thresholds],
    outs: [data/elliptic/scores/readings_networks.npz, data/elliptic/other_embeddings.npz, *receipt, *json]}
  readings_hybrids: {<<: *family, vars: [{study: elliptic, key: readings_hybrids}], cmd: "${run} elliptic.readings.hybrids",
    params: [elliptic.reading_seeds, elliptic.rf, elliptic.qboost],
    deps: [*X, *split, data/elliptic/scores/gcn.npz, data/elliptic/scores/cp_gcn.npz, data/elliptic/other_embeddings.npz,
      reports/elliptic/metrics/gcn_rf.json, reports/elliptic/metrics/cp_gcn_rf.json, stages/elliptic/readings, *boosting, *search,
      *qboost, *path, *rf, *annealing, *hardware, *settings, *common, *ops, *runner, *core, *metrics, *runs, *thresholds]}
  tables_elliptic: {<<: *report, vars: [{study: elliptic, key: tables}], params: [elliptic.time_step]}

  # The same question on other tables.
  fetch_fraud_tables: {<<: *fetch, vars: [{study: fraud_tables, key: fetch}], deps: [data/fraud_tables/user_files, data/fraud_tables/user_files.txt,
    stages/fraud_tables/fetch.py, *published, *sources, *datasets, *tables, *exports, *runner, *core, *metrics, *runs, *thresholds]}
  features_fraud_tables: {<<: *features, vars: [{study: fraud_tables, key: features, options: label}],
    deps: [data/fraud_tables/raw, stages/fraud_tables/features.py, *published, *datasets, *tables, *runner, *core, *metrics, *runs, *thresholds]}
  split_fraud_tables: {<<: *splitting, vars: [{study: fraud_tables, key: split}], params: [fraud_tables.train_rows, fraud_tables.draws],
    deps: [*X, *y, stages/fraud_tables/split.py, &cells stages/fraud_tables/cells.py, stages/common/split.py, *common, *ops, *runner, *core, *metrics, *runs, *thresholds]}
  compare_fraud_tables: {<<: *family, vars: [{study: fraud_tables, key: compare}], params: &terms [fraud_tables.train_rows, fraud_tables.draws, fraud_tables.columns, fraud_tables.trials],
    deps: [*X, data/fraud_tables/splits, stages/fraud_tables/compare.py, stages/fraud_tables/searches.py, stages/fraud_tables/lineup.py, *cells,
      *svm, *lgbm, *qsvm, *projected, *vqc, *quantum, *angles, *common, *ops, *runner, *core, *metrics, *runs, *thresholds],
    plots: [reports/fraud_tables/compare.csv: {<<: *scatter, x: train_rows, y: pr_auc}, reports/fraud_tables/timings/compare.csv: {cache: false, y: seconds}]}
  tables_fraud_tables: {<<: *report, vars: [{study: fraud_tables, key: tables}], params: *terms, plots: [reports/fraud_tables/figures: {cache: false}],
    deps: [*X, data/fraud_tables/receipts, stages/fraud_tables, stages/report, src/qfraud/reporting, src/qfraud/evaluation, *runner, *core]}

  # Both papers. No verdict depends on an own model.
  verdicts:
    cmd: ${run} report.verdicts
    params: [seeds, model, readings, ansatz, scaling, hardware, network, ethereum.source, ethereum.split, ethereum_graph.split, ethereum_graph.schedule,
      ethereum_graph.skyline, elliptic.split, elliptic.schedule, elliptic.time_step, elliptic.reading_seeds,
      elliptic.rf, elliptic.xgboost, elliptic.qboost, elliptic.annealer]
    deps: [data/ethereum/features.npz, data/ethereum/labels.npy, data/ethereum/splits, data/ethereum/scores, data/ethereum/receipts,
      data/ethereum_graph/features.npz, data/ethereum_graph/splits, data/ethereum_graph/scores, data/ethereum_graph/receipts,
      data/elliptic/features.npz, data/elliptic/splits, data/elliptic/scores, data/elliptic/receipts, data/fraud_tables/features.npz, data/fraud_tables/receipts,
      stages, src/qfraud/reporting, src/qfraud/evaluation, src/qfraud/models, *quantum, *annealing, *hardware, *ops, *core]
    outs: [reports/README.md: {cache: false}, reports/figures: {cache: false}, reports/verdicts.json: {cache: false}, reports/readings.csv: {cache: false}]
  page:
    cmd: ${run} report.html_page
    deps: [reports/README.md, reports/figures, reports/ethereum/tables.md, reports/ethereum/timings.md, reports/ethereum/figures,
      reports/ethereum_graph/tables.md, reports/ethereum_graph/timings.md, reports/ethereum_graph/figures,
      reports/elliptic/tables.md, reports/elliptic/timings.md, reports/elliptic/figures,
      reports/fraud_tables/tables.md, reports/fraud_tables/timings.md, reports/fraud_tables/figures, stages/report, src/qfraud/reporting, *runner, *core]
    outs: [reports/index.html: {cache: false}]
