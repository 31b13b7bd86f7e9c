title: "spacy-coherence"
description: >
  Trains the shipped weights from open text, evaluates them, and reproduces Cheung & Penn (2010)
  and Soricut & Marcu (2006). See docs/project.md.

vars:
  step: "python -m spacy_coherence.research.steps.project"
  processes: 2
  # A folder that holds OWNER/NAME copies of the sources; "auto" looks for one, "none" downloads.
  mirror: "auto"
  # The two pipelines that parse for the tagger's labels, and the one with vectors for names and topics.
  parsers: "de_core_news_lg de_core_news_sm"
  vectors: "de_core_news_lg"
  # The most passages of each corpus to convert, and to fit scales and checks on. 0 is no limit.
  passages: 15000
  sample: 0
  tagger_steps: 4000
  topic_texts: 12000
  topic_steps: 1500
  reader_steps: 13000
  # The GPU on which the reader is trained, as in spaCy. With -1, it takes days on the CPU.
  gpu_id: -1
  # The excerpts on which the reader teaches the link networks. It is the shipped one until `trf` has run.
  lessons: 2800
  # The half of the unseen sources and the drafts to evaluate on, "development" or "test".
  part: "test"
  # The most texts of each source, and the tasks of `spacy-coherence evaluate`. Without any, all run.
  unseen_texts: 100
  unseen_tasks: ""
  trf_tasks: "real,permuted,reordered,fields,coreference,suggestions,paragraphs,cuts,openings,ends"
  # Your copy of TüBa-D/Z, and how many articles at each end the experiments take.
  tueba: "assets/tueba"
  tueba_first: 300
  tueba_last: 480
  tueba_steps: 10000
  tueba_output: "training/tueba"
  # All that sets `quick` apart from `all`.
  quick: >-
    --vars.passages 40 --vars.sample 10 --vars.tagger_steps 150 --vars.vectors de_core_news_md
    --vars.topic_texts 40 --vars.topic_steps 100 --vars.lessons 0
    --vars.part development --vars.unseen_texts 6 --vars.unseen_tasks real,damage

directories: [assets, corpus, training/weights, training/trf, metrics, packages]

workflows:
  all: [fetch, convert, train-tagger, train-pronouns, train-link, train-documents, train-scorer,
    train-fast, train-constituents, train-checks, evaluate, package]
  quick: [fetch, rehearse]
  trf: [fetch, convert, trf-reader, trf-scorer, trf-evaluate, trf-package]
  reproduction: [fetch, convert, reproduce-grids, reproduce-constituents, reproduce-ordering]
  tueba: [tueba-train, tueba-reproduce]

# A command runs again when its script, its `deps` or its outputs have changed. The shipped weights
# stand in for those that training/weights lacks. Weasel joins two lines of a script if one ends and
# the next begins with a variable, so such an end is quoted.
commands:
  - name: fetch
    help: "Fetch and verify the sources and the real drafts, and install the base pipelines"
    script:
      - "${vars.step} fetch --mirror '${vars.mirror}'"
      - "${vars.step} install de_core_news_md ${vars.parsers} ${vars.vectors} en_core_web_sm"
      # The hash of a folder covers its bytecode, which must not appear between two runs.
      - "python -m compileall -q spacy_coherence"

  - name: convert
    help: "Cut the corpora into passages, and parse each sentence alone"
    script:
      - "${vars.step} convert --limit ${vars.passages} --processes ${vars.processes}"
    deps: [assets/sources.json, spacy_coherence/text, spacy_coherence/research/corpora]
    outputs: [corpus/parsed]

  - name: train-tagger
    help: "Derive fields by rule where the base pipelines' parses agree, and train topo_fields on them"
    script:
      - "${vars.step} label-fields ${vars.parsers} --processes ${vars.processes}"
      - "python -m spacy train configs/topo_fields.cfg --paths.train corpus/fields/train.spacy --paths.dev corpus/fields/validation.spacy --paths.base null --training.max_steps ${vars.tagger_steps} --training.before_to_disk null --output training/weights/topo_fields"
    deps: [corpus/parsed, configs/topo_fields.cfg, spacy_coherence/fields,
      spacy_coherence/research/training]
    outputs: [corpus/fields, training/weights/topo_fields]

  - name: train-pronouns
    help: "Train the pronoun resolver, and learn which nouns can take up which names"
    script:
      - "${vars.step} train-pronouns ${vars.vectors} --processes ${vars.processes}"
    deps: [corpus/parsed, training/weights/topo_fields, spacy_coherence/german,
      spacy_coherence/entities, spacy_coherence/research/training]
    outputs: [training/weights/pronouns.zip]

  - name: train-link
    help: "Learn the table of topic vectors, and train the link model on all genres"
    script:
      - "${vars.step} train-topics ${vars.vectors} --limit ${vars.topic_texts} --steps ${vars.topic_steps} --processes '${vars.processes}'"
      - "${vars.step} train-link --processes ${vars.processes}"
    deps: [assets/sources.json, corpus/parsed, training/weights/topo_fields, spacy_coherence/german,
      spacy_coherence/entities, spacy_coherence/score/models, spacy_coherence/training,
      spacy_coherence/research/training]
    outputs: [training/weights/topics.zip, training/weights/link.zip]

  - name: train-documents
    help: "Learn where sections begin, and which orders of paragraphs make sense"
    script:
      - "${vars.step} train-documents --limit ${vars.sample}"
    deps: [assets/sources.json, training/weights/topics.zip, spacy_coherence/score,
      spacy_coherence/research/training]
    outputs: [training/weights/documents.zip]

  - name: train-scorer
    help: "Let the reader teach the link model, and fit the other models, the mixes and the scales"
    script:
      - "${vars.step} read-lessons ${vars.lessons} --processes '${vars.processes}'"
      - "${vars.step} train-scorer --limit ${vars.sample} --processes ${vars.processes}"
    deps: [corpus/parsed, training/weights/topo_fields, training/weights/pronouns.zip,
      training/weights/link.zip, spacy_coherence/score, spacy_coherence/ordering,
      spacy_coherence/training, spacy_coherence/research/training]
    outputs: [training/weights/lessons.zip, training/weights/coherence.zip]

  - name: train-fast
    help: "Train the link network of de_fast, with the default's as its teacher, and fit its scales"
    script:
      - "${vars.step} distil --limit ${vars.sample} --processes '${vars.processes}'"
      - "${vars.step} train-fast-scorer --limit ${vars.sample} --processes ${vars.processes}"
    deps: [corpus/parsed, training/weights/topo_fields, training/weights/pronouns.zip,
      training/weights/documents.zip, training/weights/lessons.zip, training/weights/coherence.zip,
      spacy_coherence/score, spacy_coherence/training, spacy_coherence/research/training]
    outputs: [training/weights/student.zip, training/weights/fast.zip]

  - name: train-constituents
    help: "Train the model of constituent order"
    script:
      - "${vars.step} train-constituents --processes ${vars.processes}"
    deps: [corpus/parsed, training/weights/topo_fields, spacy_coherence/german,
      spacy_coherence/entities, spacy_coherence/ordering, spacy_coherence/research/training]
    outputs: [training/weights/constituents.zip]

  - name: train-checks
    help: "Learn each check from texts with its fault put in"
    script:
      - "${vars.step} train-checks --limit ${vars.sample} --processes ${vars.processes}"
    deps: [corpus/parsed, training/weights/topo_fields,
      training/weights/pronouns.zip, training/weights/coherence.zip,
      training/weights/documents.zip, spacy_coherence/german,
      spacy_coherence/entities, spacy_coherence/findings, spacy_coherence/research/training]
    outputs: [training/weights/findings.zip]

  - name: evaluate
    help: "Evaluate the default pipeline and de_fast on the unseen sources"
    script:
      - "${vars.step} assemble training/pipeline"
      - "${vars.step} assemble training/fast_pipeline --model de_fast"
      - "python -m spacy_coherence evaluate --unseen assets --part ${vars.part} --limit ${vars.unseen_texts} --tasks '${vars.unseen_tasks}' --model training/pipeline --output metrics/de_${vars.part} --processes ${vars.processes}"
      - "python -m spacy_coherence evaluate --unseen assets --part ${vars.part} --limit ${vars.unseen_texts} --tasks '${vars.unseen_tasks}' --model training/fast_pipeline --output metrics/de_fast_${vars.part} --processes ${vars.processes}"
    deps: [assets/sources.json, training/weights, spacy_coherence]
    outputs: ["metrics/de_${vars.part}.json", "metrics/de_fast_${vars.part}.json"]

  - name: evaluate-drafts
    help: "Count the findings on the real drafts, by the verdicts in assets/drafts"
    script:
      - "${vars.step} assemble training/pipeline"
      - "python -m spacy_coherence evaluate --drafts assets/drafts.jsonl --verdicts assets/drafts/verdicts.jsonl --part ${vars.part} --model training/pipeline --output metrics/drafts_${vars.part}"
      - "python -m spacy_coherence evaluate --drafts assets/drafts.jsonl --verdicts assets/drafts/verdicts.jsonl --part ${vars.part} --model training/pipeline --proofread --output metrics/proofread_drafts_${vars.part}"

  - name: package
    help: "Build the wheel de_coherence_md"
    script:
      - "${vars.step} assemble training/pipeline"
      - "${vars.step} package training/pipeline packages coherence_md"
    deps: [training/weights, spacy_coherence]
    outputs: [packages]

  - name: ship
    help: "Make the trained weights, and the figures measured on them, the library's own"
    script:
      - "${vars.step} ship"

  - name: rehearse
    help: "Run the commands of `all` on little data, in quick/"
    script:
      - "${vars.step} rehearse quick ${vars.quick} --vars.processes ${vars.processes}"

  - name: trf-reader
    help: "Adapt the language model to read whole texts. More steps go on from its checkpoint"
    script:
      - "${vars.step} train-reader ${vars.reader_steps} --gpu-id ${vars.gpu_id} --processes ${vars.processes}"
    deps: [assets/sources.json, spacy_coherence/score/reader, spacy_coherence/research/corpora,
      spacy_coherence/research/reader]
    outputs: [training/trf/reader.zip]

  - name: trf-scorer
    help: "Weigh the reader beside the default's models"
    script:
      - "${vars.step} weigh-reader --processes ${vars.processes}"
    deps: [corpus/parsed, training/weights, training/trf/reader.zip, spacy_coherence/score,
      spacy_coherence/training]
    outputs: [training/trf/coherence_trf.zip]

  - name: trf-evaluate
    help: "Evaluate de_trf on the unseen sources"
    script:
      - "${vars.step} assemble training/trf_pipeline --model de_trf"
      - "python -m spacy_coherence evaluate --unseen assets --part ${vars.part} --limit ${vars.unseen_texts} --tasks '${vars.trf_tasks}' --model training/trf_pipeline --output metrics/de_trf_${vars.part} --processes 1"
    deps: [assets/sources.json, training/weights, training/trf, spacy_coherence]
    outputs: ["metrics/de_trf_${vars.part}.json"]

  - name: trf-package
    help: "Build the wheel de_coherence_trf"
    script:
      - "${vars.step} assemble training/trf_pipeline --model de_trf"
      - "${vars.step} package training/trf_pipeline packages coherence_trf --extra proofread"

  - name: reproduce-grids
    help: "Cheung & Penn's Tables 2 and 3 on PCC and 10kGNAD"
    script:
      - "${vars.step} reproduce-grids"
    deps: [assets/sources.json, corpus/parsed, spacy_coherence]
    outputs: [metrics/grids.json]

  - name: reproduce-constituents
    help: "Cheung & Penn's Table 5 on Wikipedia's biographies"
    script:
      - "${vars.step} reproduce-constituents"
    deps: [corpus/parsed, spacy_coherence]
    outputs: [metrics/constituents.json]

  - name: reproduce-ordering
    help: "Soricut & Marcu's Tables 1 to 3 on EARTHQUAKES and ACCIDENTS"
    script:
      - "${vars.step} reproduce-ordering --processes ${vars.processes}"
    deps: [assets/sources.json, spacy_coherence]
    outputs: [metrics/ordering.json]

  - name: tueba-train
    help: "Train topo_fields on the articles of TüBa-D/Z that no experiment uses, and build the wheel de_coherence_tueba"
    script:
      - "${vars.step} install de_core_news_md"
      - "${vars.step} split-treebank '${vars.tueba}' '${vars.tueba_output}/corpus' ${vars.tueba_first} ${vars.tueba_last}"
      - "python -m spacy train configs/topo_fields.cfg --paths.train '${vars.tueba_output}/corpus/train.spacy' --paths.dev '${vars.tueba_output}/corpus/dev.spacy' --training.max_steps ${vars.tueba_steps} --output '${vars.tueba_output}/topo_fields'"
      - "${vars.step} assemble '${vars.tueba_output}/pipeline' --model '${vars.tueba_output}/topo_fields/model-last'"
      - "${vars.step} package '${vars.tueba_output}/pipeline' '${vars.tueba_output}' coherence_tueba --treebank"

  - name: tueba-reproduce
    help: "Cheung & Penn's Tables 2 to 4 on TüBa-D/Z"
    script:
      - "${vars.step} reproduce-treebank '${vars.tueba}' '${vars.tueba_output}' ${vars.tueba_first} ${vars.tueba_last}"
