title: "spacy_zero"
description: "Evaluate, train and benchmark the Japanese zero pronoun resolver."

# Override any of these: spacy project run evaluate . --vars.corpora FOLDER
vars:
  corpora: "assets"
  unlabelled: "assets/unlabelled"
  methods: "all"
  splits: "dev,test"
  weights: "bundled"
  output: "spacy_zero/weights"
  work: "work"
  metrics: "metrics"

directories: ["assets"]

assets:
  - dest: "assets/KWDLC.zip"
    url: "https://github.com/ku-nlp/KWDLC/archive/c6ae49d29eca4e1134c6676d682adf5ed6a25f5a.zip"
    description: "Kyoto University Web Document Leads Corpus, released for NLP research"
  - dest: "assets/WikipediaAnnotatedCorpus.zip"
    url: "https://github.com/ku-nlp/WikipediaAnnotatedCorpus/archive/7d87af5ebb4ddb5aca5b6b99f00d66cfa239c570.zip"
    description: "Kyoto University's Wikipedia Annotated Corpus, CC BY-SA 4.0"
  - dest: "assets/J-CRe3.zip"
    url: "https://github.com/riken-grp/J-CRe3/archive/c3b0394eae86469adebe78b53749c05542803fa2.zip"
    description: "RIKEN's J-CRe3 dialogues, CC BY-SA 4.0"

workflows:
  networks: [teacher, label, distil, large-teacher, relabel, refine, export]

commands:
  - name: evaluate
    help: "Score each method from raw text. Trains nothing."
    no_skip: true
    script:
      - "python -m spacy_zero.reports evaluate --corpora '${vars.corpora}' --methods ${vars.methods} --splits ${vars.splits} --weights '${vars.weights}' --output '${vars.metrics}'"
  - name: paper
    help: "Repeat both papers' experiments."
    no_skip: true
    script:
      - "python -m spacy_zero.reports paper --corpora '${vars.corpora}' --work '${vars.work}' --output '${vars.metrics}'"
  - name: agreement
    help: "Compare the default method with its teacher on held-out unlabelled text."
    no_skip: true
    script:
      - "python -m spacy_zero.reports agreement --unlabelled '${vars.unlabelled}' --output '${vars.metrics}'"
  - name: robustness
    help: "Compare dev's zeros with those of the same text typed otherwise, or joined into one."
    no_skip: true
    script:
      - "python -m spacy_zero.reports robustness --corpora '${vars.corpora}' --output '${vars.metrics}'"
  - name: benchmark
    help: "Time every method and interface against stock ja_ginza."
    no_skip: true
    script:
      - "python -m spacy_zero.reports benchmark --unlabelled '${vars.unlabelled}' --output '${vars.metrics}'"
  - name: train
    help: "Rebuild the lexicon, the linear models and the clause tree."
    no_skip: true
    script:
      - "python -m spacy_zero.training linear --corpora '${vars.corpora}' --work '${vars.work}' --output '${vars.output}'"
  - name: teacher
    help: "Train the transformer. Resumes from its checkpoint."
    no_skip: true
    script:
      - "python -m spacy_zero.training teacher --config configs/transformer.cfg --corpora '${vars.corpora}' --work '${vars.work}'"
  - name: label
    help: "Label unlabelled text with the transformer. Skips finished shards."
    no_skip: true
    script:
      - "python -m spacy_zero.training label --config configs/neural.cfg --unlabelled '${vars.unlabelled}' --work '${vars.work}'"
  - name: distil
    help: "Train the small network on those labels and the gold. Resumes from its checkpoint."
    no_skip: true
    script:
      - "python -m spacy_zero.training distil --config configs/neural.cfg --corpora '${vars.corpora}' --work '${vars.work}'"
  - name: large-teacher
    help: "Train a transformer that is too slow to bundle. Resumes from its checkpoint."
    no_skip: true
    script:
      - "python -m spacy_zero.training large-teacher --config configs/large.cfg --corpora '${vars.corpora}' --work '${vars.work}'"
  - name: relabel
    help: "Label unlabelled text with the large teacher. Skips finished shards."
    no_skip: true
    script:
      - "python -m spacy_zero.training relabel --config configs/large.cfg --corpora '${vars.corpora}' --unlabelled '${vars.unlabelled}' --work '${vars.work}'"
  - name: refine
    help: "Train both networks further on the large teacher's labels. Resumes from their checkpoints."
    no_skip: true
    script:
      - "python -m spacy_zero.training refine --config configs/neural.cfg --corpora '${vars.corpora}' --work '${vars.work}'"
      - "python -m spacy_zero.training refine --config configs/transformer.cfg --corpora '${vars.corpora}' --work '${vars.work}'"
  - name: export
    help: "Tune and calibrate the trained networks on dev, and write them as weights."
    no_skip: true
    script:
      - "python -m spacy_zero.training export --corpora '${vars.corpora}' --work '${vars.work}' --output '${vars.output}'"
