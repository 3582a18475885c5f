# docs/pipeline.md describes the stages. A test checks each one's code, data and parameters against this file.
stages:
  # Ray, on the seven features. Whatever reads model.sigma has a stage of its own.
  fetch:
    cmd: python -m stages.runner fetch ethereum
    params: [ethereum.source, ethereum.path, synthetic]
    deps: ["${ethereum.path}", src/qfraud/__init__.py, src/qfraud/core, src/qfraud/data/database.py,
      src/qfraud/data/sources.py, src/qfraud/data/synthetic.py, src/qfraud/evaluation, stages/fetch.py,
      stages/runner]
    outs:
      - data/ethereum/raw
    metrics:
      - reports/ethereum/metrics/fetch.json: {cache: false}
  features:
    cmd: python -m stages.runner features ethereum
    params: [ethereum.source, ethereum.table]
    deps: [data/ethereum/raw, src/qfraud/__init__.py, src/qfraud/core, src/qfraud/data, src/qfraud/evaluation,
      src/qfraud/transactions, stages/features.py, stages/runner]
    outs:
      - data/ethereum/features.npz
      - data/ethereum/labels.npy
    metrics:
      - reports/ethereum/metrics/features.json: {cache: false}
  split:
    cmd: python -m stages.runner split ethereum
    params: [ethereum.split, hardware.rows]
    deps: [data/ethereum/features.npz, data/ethereum/labels.npy, src/qfraud/__init__.py, src/qfraud/core,
      src/qfraud/data/splits.py, src/qfraud/evaluation, stages/runner, stages/split.py]
    outs:
      - data/ethereum/splits/main
      - data/ethereum/splits/balanced
      - data/ethereum/splits/draws
    metrics:
      - reports/ethereum/metrics/split.json: {cache: false}
  train:
    foreach:
      svm: svm
      logistic: logistic
      lgbm: lgbm
      rf: rf
      xgboost: xgboost
      qsvm: qsvm
      qsvm_z: qsvm
      qsvm_amplitude: qsvm
      vqc: vqc
      vqc_z: vqc
      vqc_amplitude: vqc
    do:
      cmd: python -m stages.runner train ethereum ${key}
      params: [seeds, "model.${item}"]
      deps: [data/ethereum/features.npz, data/ethereum/splits/main, src/qfraud/__init__.py, src/qfraud/core,
        src/qfraud/evaluation, src/qfraud/models/base.py, src/qfraud/models/catalogue.py,
        src/qfraud/models/fitting.py, src/qfraud/models/quantum_kernel_svc.py, src/qfraud/models/scaling.py,
        src/qfraud/models/variational.py, src/qfraud/quantum, stages/paper_models.py, stages/train.py,
        stages/runner]
      outs:
        - data/ethereum/scores/${key}.npz
      metrics:
        - reports/ethereum/metrics/${key}.json: {cache: false}
      plots:
        - reports/ethereum/timings/${key}.csv: {cache: false, y: train_seconds}
  train_qubo_svm:
    cmd: python -m stages.runner train ethereum qubo_svm
    params: [seeds, model.sigma, model.qubo_svm]
    deps: [data/ethereum/features.npz, data/ethereum/splits/main, src/qfraud/__init__.py, src/qfraud/annealing,
      src/qfraud/core, src/qfraud/evaluation, src/qfraud/models/base.py, src/qfraud/models/catalogue.py,
      src/qfraud/models/fitting.py, src/qfraud/models/qubo_svc.py, src/qfraud/models/scaling.py,
      stages/paper_models.py, stages/train.py, stages/runner]
    outs:
      - data/ethereum/scores/qubo_svm.npz
    metrics:
      - reports/ethereum/metrics/qubo_svm.json: {cache: false}
    plots:
      - reports/ethereum/timings/qubo_svm.csv: {cache: false, y: train_seconds}
  stack:
    cmd: python -m stages.runner stack stack
    params: [seeds, model.logistic, model.lgbm, model.qsvm, model.vqc]
    deps: [data/ethereum/features.npz, data/ethereum/splits/main, data/ethereum/scores/lgbm.npz,
      data/ethereum/scores/svm.npz, data/ethereum/scores/qsvm.npz, data/ethereum/scores/vqc.npz,
      src/qfraud/__init__.py, src/qfraud/core, src/qfraud/evaluation, src/qfraud/models/base.py,
      src/qfraud/models/catalogue.py, src/qfraud/models/fitting.py, src/qfraud/models/quantum_kernel_svc.py,
      src/qfraud/models/scaling.py, src/qfraud/models/variational.py, src/qfraud/quantum,
      stages/paper_models.py, stages/stack.py, stages/stacked_columns.py, stages/runner]
    outs:
      - data/ethereum/scores/stack.npz
    metrics:
      - reports/ethereum/metrics/stack.json: {cache: false}
    plots:
      - reports/ethereum/stack.csv: {cache: false, template: scatter, x: recall, y: precision}
  stack_qubo:
    cmd: python -m stages.runner stack stack_qubo
    params: [seeds, model.logistic, model.lgbm, model.qsvm, model.vqc, model.sigma, model.qubo_svm]
    deps: [data/ethereum/features.npz, data/ethereum/splits/main, data/ethereum/scores/lgbm.npz,
      data/ethereum/scores/svm.npz, data/ethereum/scores/qsvm.npz, data/ethereum/scores/vqc.npz,
      data/ethereum/scores/qubo_svm.npz, src/qfraud/__init__.py, src/qfraud/annealing, src/qfraud/core,
      src/qfraud/evaluation, src/qfraud/models/base.py, src/qfraud/models/catalogue.py,
      src/qfraud/models/fitting.py, src/qfraud/models/quantum_kernel_svc.py, src/qfraud/models/qubo_svc.py,
      src/qfraud/models/scaling.py, src/qfraud/models/variational.py, src/qfraud/quantum,
      stages/paper_models.py, stages/stack.py, stages/stacked_columns.py, stages/runner]
    outs:
      - data/ethereum/scores/stack_qubo.npz
    metrics:
      - reports/ethereum/metrics/stack_qubo.json: {cache: false}
    plots:
      - reports/ethereum/stack_qubo.csv: {cache: false, template: scatter, x: recall, y: precision}
  bag:
    foreach: [qsvm, vqc]
    do:
      cmd: python -m stages.runner bag ${item}
      params: [seeds, "model.${item}"]
      deps: [data/ethereum/features.npz, data/ethereum/splits/main, src/qfraud/__init__.py, src/qfraud/core,
        src/qfraud/evaluation, src/qfraud/models/bagging.py, src/qfraud/models/base.py,
        src/qfraud/models/catalogue.py, src/qfraud/models/quantum_kernel_svc.py, src/qfraud/models/scaling.py,
        src/qfraud/models/variational.py, src/qfraud/quantum, stages/bag.py, stages/paper_models.py,
        stages/runner]
      outs:
        - data/ethereum/scores/bag_${item}.npz
      metrics:
        - reports/ethereum/metrics/bag_${item}.json: {cache: false}
      plots:
        - reports/ethereum/bag_${item}.csv: {cache: false, template: scatter, x: recall, y: precision}
  bag_qubo_svm:
    cmd: python -m stages.runner bag qubo_svm
    params: [seeds, model.sigma, model.qubo_svm]
    deps: [data/ethereum/features.npz, data/ethereum/splits/main, src/qfraud/__init__.py, src/qfraud/annealing,
      src/qfraud/core, src/qfraud/evaluation, src/qfraud/models/bagging.py, src/qfraud/models/base.py,
      src/qfraud/models/catalogue.py, src/qfraud/models/qubo_svc.py, src/qfraud/models/scaling.py,
      stages/bag.py, stages/paper_models.py, stages/runner]
    outs:
      - data/ethereum/scores/bag_qubo_svm.npz
    metrics:
      - reports/ethereum/metrics/bag_qubo_svm.json: {cache: false}
    plots:
      - reports/ethereum/bag_qubo_svm.csv: {cache: false, template: scatter, x: recall, y: precision}
  crosscheck:
    cmd: python -m stages.runner crosscheck
    params: [crosscheck]
    deps: [data/ethereum/features.npz, data/ethereum/splits/main, src/qfraud/__init__.py, src/qfraud/core,
      src/qfraud/evaluation, src/qfraud/models/base.py, src/qfraud/models/scaling.py,
      src/qfraud/models/variational.py, src/qfraud/quantum, stages/crosscheck.py, stages/runner]
    metrics:
      - reports/ethereum/metrics/crosscheck.json: {cache: false}
    plots:
      - reports/ethereum/crosscheck.csv: {cache: false, template: scatter, x: qiskit, y: qfraud}
  circuits:
    cmd: python -m stages.runner circuits
    params: [ansatz.sweep, ansatz.fidelity_pairs]
    deps: [data/ethereum/features.npz, src/qfraud/__init__.py, src/qfraud/core, src/qfraud/evaluation,
      src/qfraud/quantum, stages/circuits.py, stages/runner]
    metrics:
      - reports/ethereum/metrics/circuits.json: {cache: false}
    plots:
      - reports/ethereum/circuits.csv: {cache: false, template: scatter, x: kl, y: von_neumann}
  ansatz:
    cmd: python -m stages.runner ansatz ansatz
    params: [seeds, ansatz.sweep, model.vqc]
    deps: [data/ethereum/features.npz, data/ethereum/splits/main, src/qfraud/__init__.py, src/qfraud/core,
      src/qfraud/evaluation, src/qfraud/models/ansatz_sweep.py, src/qfraud/models/base.py,
      src/qfraud/models/catalogue.py, src/qfraud/models/scaling.py, src/qfraud/models/variational.py,
      src/qfraud/quantum, stages/ansatz.py, stages/paper_models.py, stages/runner]
    metrics:
      - reports/ethereum/metrics/ansatz.json: {cache: false}
    plots:
      - reports/ethereum/ansatz.csv: {cache: false, template: scatter, x: recall, y: precision}
  ansatz_control:
    cmd: python -m stages.runner ansatz ansatz_control
    params: [ansatz.control, ansatz.sweep, model.vqc]
    deps: [data/ethereum/features.npz, data/ethereum/splits/main, src/qfraud/__init__.py, src/qfraud/core,
      src/qfraud/evaluation, src/qfraud/models/ansatz_sweep.py, src/qfraud/models/base.py,
      src/qfraud/models/catalogue.py, src/qfraud/models/scaling.py, src/qfraud/models/variational.py,
      src/qfraud/quantum, stages/ansatz.py, stages/paper_models.py, stages/runner]
    metrics:
      - reports/ethereum/metrics/ansatz_control.json: {cache: false}
    plots:
      - reports/ethereum/ansatz_control.csv: {cache: false, template: scatter, x: recall, y: precision}
  scaling:
    cmd: python -m stages.runner scaling
    params: [scaling, model.qsvm, model.vqc]
    deps: [data/ethereum/features.npz, data/ethereum/labels.npy, src/qfraud/__init__.py, src/qfraud/core,
      src/qfraud/data/csv_shape.py, src/qfraud/data/database.py, src/qfraud/data/ethereum.py,
      src/qfraud/data/generated_accounts.py, src/qfraud/data/label_values.py, src/qfraud/data/synthetic.py,
      src/qfraud/data/tables.py, src/qfraud/evaluation, src/qfraud/models/base.py,
      src/qfraud/models/catalogue.py, src/qfraud/models/fitting.py, src/qfraud/models/quantum_kernel_svc.py,
      src/qfraud/models/scaling.py, src/qfraud/models/variational.py, src/qfraud/quantum,
      src/qfraud/transactions, stages/paper_models.py, stages/scaling.py, stages/runner]
    metrics:
      - reports/ethereum/metrics/scaling.json: {cache: false}
    plots:
      - reports/ethereum/timings/scaling.csv: {cache: false, template: scatter, x: rows, y: train_seconds}
  hardware_ibm:
    cmd: python -m stages.runner hardware_ibm
    params: [seeds, hardware.ibm, model.vqc, model.qsvm, model.lgbm]
    deps: [data/ethereum/features.npz, data/ethereum/splits/balanced, src/qfraud/__init__.py, src/qfraud/core,
      src/qfraud/evaluation, src/qfraud/hardware, src/qfraud/models/base.py, src/qfraud/models/catalogue.py,
      src/qfraud/models/quantum_kernel_svc.py, src/qfraud/models/scaling.py, src/qfraud/models/variational.py,
      src/qfraud/quantum, stages/hardware_ibm.py, stages/paper_models.py, stages/runner]
    outs:
      - data/ethereum/scores/hardware_ibm.npz
    metrics:
      - reports/ethereum/metrics/hardware_ibm.json: {cache: false}
    plots:
      - reports/ethereum/hardware_ibm.csv: {cache: false, template: scatter, x: recall, y: precision}
  hardware_anneal:
    cmd: python -m stages.runner hardware_anneal
    params: [seeds, hardware.anneal, model.sigma, model.qubo_svm]
    deps: [data/ethereum/features.npz, data/ethereum/splits/balanced, src/qfraud/__init__.py,
      src/qfraud/annealing, src/qfraud/core, src/qfraud/evaluation, src/qfraud/hardware/annealer.py,
      src/qfraud/hardware/records.py, src/qfraud/models/base.py, src/qfraud/models/catalogue.py,
      src/qfraud/models/fitting.py, src/qfraud/models/qubo_svc.py, src/qfraud/models/reduced.py,
      src/qfraud/models/relaxed_qubo_svc.py, src/qfraud/models/scaling.py, stages/hardware_anneal.py,
      stages/paper_models.py, stages/runner]
    outs:
      - data/ethereum/scores/hardware_anneal.npz
    metrics:
      - reports/ethereum/metrics/hardware_anneal.json: {cache: false}
    plots:
      - reports/ethereum/hardware_anneal.csv: {cache: false, template: scatter, x: recall, y: precision}
  tuned:
    cmd: python -m stages.runner tuned tuned
    params: [tuned]
    deps: [data/ethereum/features.npz, data/ethereum/splits/main, data/ethereum/splits/draws,
      src/qfraud/__init__.py, src/qfraud/annealing, src/qfraud/core, src/qfraud/evaluation, src/qfraud/models,
      src/qfraud/quantum, stages/runner, stages/tuned.py]
    metrics:
      - reports/ethereum/metrics/tuned.json: {cache: false}
    plots:
      - reports/ethereum/tuned.csv: {cache: false, template: scatter, x: recall, y: precision}
  detector:
    cmd: python -m stages.runner tuned detector
    params: [seeds, tuned]
    deps: [data/ethereum/features.npz, data/ethereum/splits/main, data/ethereum/splits/draws,
      src/qfraud/__init__.py, src/qfraud/core, src/qfraud/evaluation, src/qfraud/models, src/qfraud/quantum,
      stages/runner, stages/tuned.py]
    outs:
      - data/ethereum/scores/detector.npz
    metrics:
      - reports/ethereum/metrics/detector.json: {cache: false}
    plots:
      - reports/ethereum/timings/detector.csv: {cache: false, y: train_seconds}
      - reports/ethereum/detector.csv: {cache: false, template: scatter, x: recall, y: precision}
  tables:
    cmd: python -m stages.runner tables ethereum
    deps: [data/ethereum/features.npz, data/ethereum/splits, data/ethereum/scores, reports/ethereum/timings,
      reports/ethereum/metrics/features.json, reports/ethereum/metrics/split.json,
      reports/ethereum/metrics/svm.json, reports/ethereum/metrics/logistic.json,
      reports/ethereum/metrics/lgbm.json, reports/ethereum/metrics/rf.json,
      reports/ethereum/metrics/xgboost.json, reports/ethereum/metrics/qsvm.json,
      reports/ethereum/metrics/qsvm_z.json, reports/ethereum/metrics/qsvm_amplitude.json,
      reports/ethereum/metrics/vqc.json, reports/ethereum/metrics/vqc_z.json,
      reports/ethereum/metrics/vqc_amplitude.json, reports/ethereum/metrics/qubo_svm.json,
      reports/ethereum/metrics/detector.json, reports/ethereum/metrics/hardware_ibm.json,
      reports/ethereum/metrics/hardware_anneal.json, reports/ethereum/stack.csv,
      reports/ethereum/stack_qubo.csv, reports/ethereum/bag_qsvm.csv, reports/ethereum/bag_vqc.csv,
      reports/ethereum/bag_qubo_svm.csv, reports/ethereum/circuits.csv, reports/ethereum/ansatz.csv,
      reports/ethereum/ansatz_control.csv, reports/ethereum/hardware_ibm.csv,
      reports/ethereum/hardware_anneal.csv, reports/ethereum/tuned.csv, reports/ethereum/detector.csv,
      src/qfraud/__init__.py, src/qfraud/core, src/qfraud/evaluation, src/qfraud/reporting, stages/runner,
      stages/tables.py]
    outs:
      - reports/ethereum/tables.md: {cache: false}
      - reports/ethereum/timings.md: {cache: false}
    metrics:
      - reports/ethereum/metrics/tables.json: {cache: false}
    plots:
      - reports/ethereum/figures: {cache: false}
      - reports/ethereum/curves: {cache: false, x: recall, y: precision}

  # The parts of Ray that need edges.
  fetch_ethereum_graph:
    cmd: python -m stages.runner fetch ethereum_graph
    params: [ethereum_graph.source, ethereum_graph.path, synthetic]
    deps: ["${ethereum_graph.path}", src/qfraud/__init__.py, src/qfraud/core, src/qfraud/data/database.py,
      src/qfraud/data/sources.py, src/qfraud/data/synthetic.py, src/qfraud/evaluation, stages/fetch.py,
      stages/runner]
    outs:
      - data/ethereum_graph/raw
    metrics:
      - reports/ethereum_graph/metrics/fetch.json: {cache: false}
  features_ethereum_graph:
    cmd: python -m stages.runner features ethereum_graph
    params: [ethereum_graph.source, ethereum_graph.transactions]
    deps: [data/ethereum_graph/raw, src/qfraud/__init__.py, src/qfraud/core, src/qfraud/data,
      src/qfraud/evaluation, src/qfraud/transactions, stages/features.py, stages/runner]
    outs:
      - data/ethereum_graph/features.npz
      - data/ethereum_graph/labels.npy
    metrics:
      - reports/ethereum_graph/metrics/features.json: {cache: false}
  split_ethereum_graph:
    cmd: python -m stages.runner split ethereum_graph
    params: [ethereum_graph.split]
    deps: [data/ethereum_graph/features.npz, data/ethereum_graph/labels.npy, src/qfraud/__init__.py,
      src/qfraud/core, src/qfraud/data/splits.py, src/qfraud/evaluation, stages/runner, stages/split.py]
    outs:
      - data/ethereum_graph/splits/main
      - data/ethereum_graph/splits/network
      - data/ethereum_graph/splits/skyline
    metrics:
      - reports/ethereum_graph/metrics/split.json: {cache: false}
  graph_train:
    foreach:
      svm: svm
      logistic: logistic
      lgbm: lgbm
      rf: rf
      xgboost: xgboost
      qsvm: qsvm
      vqc: vqc
    do:
      cmd: python -m stages.runner train ethereum_graph ${key}
      params: [seeds, "model.${item}"]
      deps: [data/ethereum_graph/features.npz, data/ethereum_graph/splits/main, src/qfraud/__init__.py,
        src/qfraud/core, src/qfraud/evaluation, src/qfraud/models/base.py, src/qfraud/models/catalogue.py,
        src/qfraud/models/fitting.py, src/qfraud/models/quantum_kernel_svc.py, src/qfraud/models/scaling.py,
        src/qfraud/models/variational.py, src/qfraud/quantum, stages/paper_models.py, stages/train.py,
        stages/runner]
      outs:
        - data/ethereum_graph/scores/${key}.npz
      metrics:
        - reports/ethereum_graph/metrics/${key}.json: {cache: false}
      plots:
        - reports/ethereum_graph/timings/${key}.csv: {cache: false, y: train_seconds}
  graph_train_qubo_svm:
    cmd: python -m stages.runner train ethereum_graph qubo_svm
    params: [seeds, model.sigma, model.qubo_svm]
    deps: [data/ethereum_graph/features.npz, data/ethereum_graph/splits/main, src/qfraud/__init__.py,
      src/qfraud/annealing, src/qfraud/core, src/qfraud/evaluation, src/qfraud/models/base.py,
      src/qfraud/models/catalogue.py, src/qfraud/models/fitting.py, src/qfraud/models/qubo_svc.py,
      src/qfraud/models/scaling.py, stages/paper_models.py, stages/train.py, stages/runner]
    outs:
      - data/ethereum_graph/scores/qubo_svm.npz
    metrics:
      - reports/ethereum_graph/metrics/qubo_svm.json: {cache: false}
    plots:
      - reports/ethereum_graph/timings/qubo_svm.csv: {cache: false, y: train_seconds}
  graph_network:
    foreach: [gcn, cp_gcn]
    do:
      cmd: python -m stages.runner network ethereum_graph ${item} network
      params: [seeds, network.device, "network.${item}", ethereum_graph.schedule]
      deps: [data/ethereum_graph/features.npz, data/ethereum_graph/splits/network, src/qfraud/__init__.py,
        src/qfraud/core, src/qfraud/evaluation, src/qfraud/graph, stages/network.py, stages/runner]
      outs:
        - data/ethereum_graph/scores/${item}.npz
      metrics:
        - reports/ethereum_graph/metrics/${item}.json: {cache: false}
      plots:
        - reports/ethereum_graph/timings/${item}.csv: {cache: false, y: train_seconds}
  graph_stack:
    cmd: python -m stages.runner graph_stack
    params: [seeds, model.qsvm, model.lgbm, model.logistic]
    deps: [data/ethereum_graph/features.npz, data/ethereum_graph/splits/main,
      data/ethereum_graph/scores/gcn.npz, src/qfraud/__init__.py, src/qfraud/core, src/qfraud/evaluation,
      src/qfraud/models/base.py, src/qfraud/models/catalogue.py, src/qfraud/models/fitting.py,
      src/qfraud/models/folds.py, src/qfraud/models/quantum_kernel_svc.py, src/qfraud/models/scaling.py,
      src/qfraud/models/stacking.py, src/qfraud/quantum, stages/graph_stack.py, stages/paper_models.py,
      stages/stacked_columns.py, stages/runner]
    outs:
      - data/ethereum_graph/scores/stack.npz
    metrics:
      - reports/ethereum_graph/metrics/stack.json: {cache: false}
    plots:
      - reports/ethereum_graph/stack.csv: {cache: false, template: scatter, x: recall, y: precision}
  skyline_gcn:
    cmd: python -m stages.runner network ethereum_graph gcn skyline
    params: [network.device, network.gcn, ethereum_graph.skyline.seeds, ethereum_graph.skyline.schedule]
    deps: [data/ethereum_graph/features.npz, data/ethereum_graph/splits/skyline, src/qfraud/__init__.py,
      src/qfraud/core, src/qfraud/evaluation, src/qfraud/graph, stages/network.py, stages/runner]
    outs:
      - data/ethereum_graph/scores/skyline_gcn.npz
    metrics:
      - reports/ethereum_graph/metrics/skyline_gcn.json: {cache: false}
    plots:
      - reports/ethereum_graph/timings/skyline_gcn.csv: {cache: false, y: train_seconds}
  skyline_lgbm:
    cmd: python -m stages.runner skyline_lgbm
    params: [ethereum_graph.skyline.lgbm]
    deps: [data/ethereum_graph/features.npz, data/ethereum_graph/splits/skyline, src/qfraud/__init__.py,
      src/qfraud/core, src/qfraud/evaluation, src/qfraud/models/base.py, src/qfraud/models/catalogue.py,
      src/qfraud/models/fitting.py, stages/runner, stages/skyline_lgbm.py]
    outs:
      - data/ethereum_graph/scores/skyline_lgbm.npz
    metrics:
      - reports/ethereum_graph/metrics/skyline_lgbm.json: {cache: false}
    plots:
      - reports/ethereum_graph/timings/skyline_lgbm.csv: {cache: false, y: train_seconds}
  tables_ethereum_graph:
    cmd: python -m stages.runner tables ethereum_graph
    deps: [data/ethereum_graph/features.npz, data/ethereum_graph/splits, data/ethereum_graph/scores,
      reports/ethereum_graph/timings, reports/ethereum_graph/metrics/features.json,
      reports/ethereum_graph/metrics/split.json, reports/ethereum_graph/metrics/svm.json,
      reports/ethereum_graph/metrics/logistic.json, reports/ethereum_graph/metrics/lgbm.json,
      reports/ethereum_graph/metrics/rf.json, reports/ethereum_graph/metrics/xgboost.json,
      reports/ethereum_graph/metrics/qsvm.json, reports/ethereum_graph/metrics/vqc.json,
      reports/ethereum_graph/metrics/qubo_svm.json, reports/ethereum_graph/metrics/gcn.json,
      reports/ethereum_graph/metrics/cp_gcn.json, reports/ethereum_graph/metrics/skyline_gcn.json,
      reports/ethereum_graph/metrics/skyline_lgbm.json, reports/ethereum_graph/stack.csv,
      src/qfraud/__init__.py, src/qfraud/core, src/qfraud/evaluation, src/qfraud/reporting, stages/runner,
      stages/tables.py]
    outs:
      - reports/ethereum_graph/tables.md: {cache: false}
      - reports/ethereum_graph/timings.md: {cache: false}
    metrics:
      - reports/ethereum_graph/metrics/tables.json: {cache: false}
    plots:
      - reports/ethereum_graph/figures: {cache: false}
      - reports/ethereum_graph/curves: {cache: false, x: recall, y: precision}

  # D'Amico.
  fetch_elliptic:
    cmd: python -m stages.runner fetch elliptic
    params: [elliptic.source, elliptic.path, synthetic]
    deps: ["${elliptic.path}", src/qfraud/__init__.py, src/qfraud/core, src/qfraud/data/database.py,
      src/qfraud/data/sources.py, src/qfraud/data/synthetic.py, src/qfraud/evaluation, stages/fetch.py,
      stages/runner]
    outs:
      - data/elliptic/raw
    metrics:
      - reports/elliptic/metrics/fetch.json: {cache: false}
  features_elliptic:
    cmd: python -m stages.runner features elliptic
    params: [elliptic.source, elliptic.local_features]
    deps: [data/elliptic/raw, src/qfraud/__init__.py, src/qfraud/core, src/qfraud/data, src/qfraud/evaluation,
      src/qfraud/transactions, stages/features.py, stages/runner]
    outs:
      - data/elliptic/features.npz
      - data/elliptic/labels.npy
    metrics:
      - reports/elliptic/metrics/features.json: {cache: false}
  split_elliptic:
    cmd: python -m stages.runner split elliptic
    params: [elliptic.split]
    deps: [data/elliptic/features.npz, data/elliptic/labels.npy, src/qfraud/__init__.py, src/qfraud/core,
      src/qfraud/data/splits.py, src/qfraud/evaluation, stages/runner, stages/split.py]
    outs:
      - data/elliptic/splits/main
    metrics:
      - reports/elliptic/metrics/split.json: {cache: false}
  elliptic_network:
    foreach: [gcn, cp_gcn]
    do:
      cmd: python -m stages.runner network elliptic ${item}
      params: [seeds, network.device, "network.${item}", elliptic.schedule]
      deps: [data/elliptic/features.npz, data/elliptic/splits/main, src/qfraud/__init__.py, src/qfraud/core,
        src/qfraud/evaluation, src/qfraud/graph, stages/network.py, stages/runner]
      outs:
        - data/elliptic/scores/${item}.npz
      metrics:
        - reports/elliptic/metrics/${item}.json: {cache: false}
      plots:
        - reports/elliptic/timings/${item}.csv: {cache: false, y: train_seconds}
  elliptic_trees:
    foreach: [rf, xgboost, detector]
    do:
      cmd: python -m stages.runner trees ${item}
      params: [seeds, "elliptic.${item}"]
      deps: [data/elliptic/features.npz, data/elliptic/splits/main, src/qfraud/__init__.py,
        src/qfraud/annealing, src/qfraud/core, src/qfraud/data/structure.py, src/qfraud/evaluation,
        src/qfraud/hardware/annealer.py, src/qfraud/hardware/records.py, src/qfraud/models/base.py,
        src/qfraud/models/catalogue.py, src/qfraud/models/fitting.py, src/qfraud/models/qboost.py,
        src/qfraud/models/qboost_path.py, stages/runner, stages/trees.py]
      outs:
        - data/elliptic/scores/${item}.npz
      metrics:
        - reports/elliptic/metrics/${item}.json: {cache: false}
      plots:
        - reports/elliptic/timings/${item}.csv: {cache: false, y: train_seconds}
  elliptic_qboost:
    cmd: python -m stages.runner trees qboost
    params: [seeds, elliptic.qboost, elliptic.annealer]
    deps: [data/elliptic/features.npz, data/elliptic/splits/main, src/qfraud/__init__.py, src/qfraud/annealing,
      src/qfraud/core, src/qfraud/data/structure.py, src/qfraud/evaluation, src/qfraud/hardware/annealer.py,
      src/qfraud/hardware/records.py, src/qfraud/models/base.py, src/qfraud/models/catalogue.py,
      src/qfraud/models/fitting.py, src/qfraud/models/qboost.py, src/qfraud/models/qboost_path.py,
      stages/runner, stages/trees.py]
    outs:
      - data/elliptic/scores/qboost.npz
    metrics:
      - reports/elliptic/metrics/qboost.json: {cache: false}
    plots:
      - reports/elliptic/timings/qboost.csv: {cache: false, y: train_seconds}
  elliptic_hybrid:
    foreach: [gcn, cp_gcn]
    do:
      cmd: python -m stages.runner trees ${item}_rf
      params: [seeds, elliptic.rf]
      deps: [data/elliptic/features.npz, data/elliptic/splits/main, "data/elliptic/scores/${item}.npz",
        src/qfraud/__init__.py, src/qfraud/annealing, src/qfraud/core, src/qfraud/data/structure.py,
        src/qfraud/evaluation, src/qfraud/hardware/annealer.py, src/qfraud/hardware/records.py,
        src/qfraud/models/base.py, src/qfraud/models/catalogue.py, src/qfraud/models/fitting.py,
        src/qfraud/models/qboost.py, src/qfraud/models/qboost_path.py, stages/runner, stages/trees.py]
      outs:
        - data/elliptic/scores/${item}_rf.npz
      metrics:
        - reports/elliptic/metrics/${item}_rf.json: {cache: false}
      plots:
        - reports/elliptic/timings/${item}_rf.csv: {cache: false, y: train_seconds}
  elliptic_hybrid_qboost:
    cmd: python -m stages.runner trees cp_gcn_qboost
    params: [seeds, elliptic.qboost, elliptic.annealer]
    deps: [data/elliptic/features.npz, data/elliptic/splits/main, data/elliptic/scores/cp_gcn.npz,
      src/qfraud/__init__.py, src/qfraud/annealing, src/qfraud/core, src/qfraud/data/structure.py,
      src/qfraud/evaluation, src/qfraud/hardware/annealer.py, src/qfraud/hardware/records.py,
      src/qfraud/models/base.py, src/qfraud/models/catalogue.py, src/qfraud/models/fitting.py,
      src/qfraud/models/qboost.py, src/qfraud/models/qboost_path.py, stages/runner, stages/trees.py]
    outs:
      - data/elliptic/scores/cp_gcn_qboost.npz
    metrics:
      - reports/elliptic/metrics/cp_gcn_qboost.json: {cache: false}
    plots:
      - reports/elliptic/timings/cp_gcn_qboost.csv: {cache: false, y: train_seconds}
  tables_elliptic:
    cmd: python -m stages.runner tables elliptic
    deps: [data/elliptic/features.npz, data/elliptic/splits, data/elliptic/scores, reports/elliptic/timings,
      data/elliptic/labels.npy, reports/elliptic/metrics/features.json, reports/elliptic/metrics/gcn.json,
      reports/elliptic/metrics/cp_gcn.json, reports/elliptic/metrics/rf.json,
      reports/elliptic/metrics/xgboost.json, reports/elliptic/metrics/qboost.json,
      reports/elliptic/metrics/gcn_rf.json, reports/elliptic/metrics/cp_gcn_rf.json,
      reports/elliptic/metrics/cp_gcn_qboost.json, reports/elliptic/metrics/detector.json,
      src/qfraud/__init__.py, src/qfraud/core, src/qfraud/evaluation, src/qfraud/reporting, stages/runner,
      stages/tables.py]
    outs:
      - reports/elliptic/tables.md: {cache: false}
      - reports/elliptic/timings.md: {cache: false}
    metrics:
      - reports/elliptic/metrics/tables.json: {cache: false}
    plots:
      - reports/elliptic/figures: {cache: false}
      - reports/elliptic/curves: {cache: false, x: recall, y: precision}

  # Both papers.
  verdicts:
    cmd: python -m stages.runner verdicts
    deps: [data/ethereum/features.npz, data/ethereum/splits, data/ethereum/scores,
      reports/ethereum/metrics/features.json, data/ethereum_graph/features.npz, data/ethereum_graph/splits,
      data/ethereum_graph/scores, reports/ethereum_graph/metrics/features.json, data/elliptic/features.npz,
      data/elliptic/splits, data/elliptic/scores, reports/elliptic/metrics/features.json,
      reports/ethereum/metrics/hardware_ibm.json, reports/ethereum/stack.csv, reports/ethereum/stack_qubo.csv,
      reports/ethereum/bag_qsvm.csv, reports/ethereum/bag_vqc.csv, reports/ethereum/bag_qubo_svm.csv,
      reports/ethereum/circuits.csv, reports/ethereum/ansatz.csv, reports/ethereum/ansatz_control.csv,
      reports/ethereum/tuned.csv, reports/ethereum/detector.csv, reports/ethereum/timings/scaling.csv,
      reports/ethereum_graph/stack.csv, reports/elliptic/metrics/gcn.json, reports/elliptic/metrics/cp_gcn.json,
      reports/elliptic/timings, src/qfraud/__init__.py, src/qfraud/core, src/qfraud/evaluation,
      src/qfraud/reporting, stages/runner, stages/verdicts.py]
    outs:
      - reports/README.md: {cache: false}
    metrics:
      - reports/verdicts.json: {cache: false}
