title: "spacy-coherence"
description: >
  Trains the shipped weights from open text, evaluates them, and reproduces Cheung & Penn (2010)
  and Soricut & Marcu (2006). See docs/project.md.

vars:
  # A folder that holds OWNER/NAME copies of the sources; "auto" looks for one, "none" downloads.
  mirror: "auto"
  processes: 2
  # Your copy of TüBa-D/Z, and how many articles at each end the experiments take.
  tueba: "assets/tueba"
  tueba_first: 300
  tueba_last: 480
  tueba_steps: 10000
  tueba_output: "training/tueba"
  # For fine-tuning the transformer: -1 is the CPU.
  gpu_id: -1
  finetune_steps: 4000
  trf_tagger: "training/trf/topo_fields/model-last"
  tuned_tagger: "training/finetuned/topo_fields/model-last"
  trf_fields: "--paths.train corpus/fields_trf/train.spacy --paths.dev corpus/fields_trf/validation.spacy --paths.base null"
  tagger: "training/topo_fields/model-last"
  quick_tagger: "quick/topo_fields/model-last"
  step: "python -m spacy_coherence.research.steps.project"
  test_corpora: "corpus/wikipedia/test corpus/wikinews/test corpus/10kgnad/test corpus/pcc/test"
  # The unseen sources' "development" or "test" part, and the most texts of each source.
  part: "test"
  unseen_texts: 100
  assets: "assets"
  training: "training"
  # The two pipelines that parse for the tagger's labels, and the one with vectors for names and topics.
  parsers: "de_core_news_lg de_core_news_sm"
  vectors: "de_core_news_lg"
  proofreader: "proofreader"  # or "no-proofreader", which spares the checks the language model
  # The most passages of each corpus to convert, and to fit scales and checks on. 0 is no limit.
  passages: 15000
  sample: 0
  tagger_steps: 4000
  topic_texts: 12000
  topic_steps: 1500
  pair_examples: 24000
  annotated_texts: 0
  test_texts: 30
  # Comma-separated tasks of `spacy-coherence evaluate`; without any, all run.
  test_tasks: ""
  unseen_tasks: ""
  # The second reader is slow, and gets fewer texts and tasks.
  trf_texts: 30
  trf_tasks: "real,permuted,reordered"
  # All that sets `quick` apart from `all`.
  quick: >-
    --vars.passages 40 --vars.sample 10 --vars.tagger_steps 150 --vars.vectors de_core_news_md
    --vars.topic_texts 40 --vars.topic_steps 100 --vars.proofreader no-proofreader
    --vars.annotated_texts 24 --vars.test_texts 10 --vars.test_tasks shuffle,intruder
    --vars.part development --vars.unseen_texts 6 --vars.unseen_tasks real,damage

directories: ["${vars.assets}", "corpus", "${vars.training}", "metrics", "packages"]

workflows:
  all:
    - fetch
    - convert
    - label-fields
    - train-tagger
    - train-pronouns
    - train-kinds
    - train-topics
    - train-link
    - train-scorer
    - distil
    - train-fast-scorer
    - train-constituents
    - train-checks
    - assemble
    - evaluate
    - evaluate-unseen
    - evaluate-fast
    - package
  findings:
    - fetch
    - convert
    - train-pronouns
    - train-kinds
    - train-checks
    - findings-evaluate
  quick:
    - fetch
    - quick-train
    - quick-evaluate
  trf:
    - fetch
    - convert
    - trf-pairs
    - trf-scorer
    - trf-evaluate-unseen
    - trf-package
  trf-finetune:
    - fetch
    - convert
    - trf-label-fields
    - trf-finetune-tagger
    - trf-finetune-scorer
  reproduction:
    - fetch
    - convert
    - reproduce-grids
    - reproduce-constituents
    - reproduce-ordering
  tueba:
    - tueba-train
    - tueba-reproduce
    - tueba-package

# A step runs again when its script, `deps` or outputs have changed. Weasel insists that `deps`
# exist, so weights for which the shipped ones can stand in are listed under `outputs_no_cache`.
# It joins two items of a list if one ends and the next begins with a variable.
commands:
  - name: fetch
    help: "Fetch the sources, the real drafts and the base pipelines, and verify the sources"
    script:
      - "${vars.step} fetch ${vars.assets} --mirror '${vars.mirror}'"
      - "${vars.step} fetch ${vars.assets}/drafts --mirror '${vars.mirror}'"
      - "${vars.step} install de_core_news_md ${vars.parsers} ${vars.vectors} en_core_web_sm"
      # The hash of a folder covers its bytecode, which must not appear between two runs.
      - "python -m compileall -q spacy_coherence"

  - name: convert
    help: "Cut the corpora into passages, and parse each sentence alone"
    script:
      - "${vars.step} convert ${vars.assets} corpus --limit ${vars.passages} --processes ${vars.processes}"
    deps: ["${vars.assets}/sources.json", spacy_coherence/text, spacy_coherence/research/corpora,
      spacy_coherence/pipeline/base.py, spacy_coherence/training/reparsing.py]
    outputs: [corpus/checksums.txt, corpus/wikipedia, corpus/klexikon, corpus/wikinews,
      corpus/bundestag, corpus/biographies, corpus/dhd, corpus/okfn, corpus/codefor, corpus/debian,
      corpus/django_girls, corpus/open_source_guide, corpus/open_data_handbook,
      corpus/crisis_management, corpus/novels, corpus/eltec, corpus/grimm, corpus/laws,
      corpus/emails, corpus/plain_bible, corpus/alumniportal, corpus/freifunk, corpus/edulabs,
      corpus/ceres, corpus/datenanfragen, corpus/mozilla, corpus/storybooks, corpus/recipes,
      corpus/eltec_calibration, corpus/10kgnad, corpus/pcc, corpus/travel_blogs, corpus/microtexts,
      corpus/web]

  - name: label-fields
    help: "Derive fields by rule where the base pipelines' parses agree"
    script:
      - "${vars.step} label-fields corpus ${vars.parsers} --processes ${vars.processes}"
    deps: [corpus/checksums.txt, spacy_coherence/text, spacy_coherence/fields,
      spacy_coherence/research/corpora/parsed.py,
      spacy_coherence/training/reparsing.py, spacy_coherence/pipeline/base.py,
      spacy_coherence/research/training/silver_fields.py, spacy_coherence/research/training/built_sentences.py,
      spacy_coherence/findings/writing.py, spacy_coherence/research/steps/project.py]
    outputs: [corpus/fields]

  - name: train-tagger
    help: "Train topo_fields"
    script:
      - "python -m spacy train configs/topo_fields.cfg --paths.train corpus/fields/train.spacy --paths.dev corpus/fields/validation.spacy --paths.base null --training.max_steps ${vars.tagger_steps} --training.before_to_disk null --output ${vars.training}/topo_fields"
    deps: [configs/topo_fields.cfg, corpus/fields, spacy_coherence/text, spacy_coherence/fields,
      spacy_coherence/pipeline/results, spacy_coherence/pipeline, spacy_coherence/research/corpora/parsed.py,
      spacy_coherence/training/reparsing.py,
      spacy_coherence/training/field_corpus.py, spacy_coherence/training/spacy_train.py]
    outputs: ["${vars.tagger}"]

  - name: train-pronouns
    help: "Train the lexicon of nouns and the pronoun resolver"
    script:
      - "${vars.step} train-pronouns corpus ${vars.training}/resolver.zip --tagger ${vars.tagger} --processes ${vars.processes}"
    deps: [corpus/checksums.txt, spacy_coherence/text, spacy_coherence/fields,
      spacy_coherence/entities, spacy_coherence/score/models, spacy_coherence/pipeline,
      spacy_coherence/research/corpora/catalogue.py, spacy_coherence/research/corpora/parsed.py,
      spacy_coherence/training/reparsing.py,
      spacy_coherence/research/training/parsed_corpora.py, spacy_coherence/research/steps/training_steps.py,
      spacy_coherence/research/training/resolver.py, spacy_coherence/research/training/nouns.py,
      spacy_coherence/research/training/noun_seeds.py, spacy_coherence/pipeline/results/fields.py]
    outputs_no_cache: ["${vars.tagger}"]
    outputs: ["${vars.training}/resolver.zip"]

  - name: train-kinds
    help: "Learn which nouns can take up which names, and add that to the resolver"
    script:
      - "${vars.step} train-kinds corpus ${vars.vectors} ${vars.training}/resolver.zip ${vars.training}/pronouns.zip"
    deps: [corpus/checksums.txt, spacy_coherence/text, spacy_coherence/entities,
      spacy_coherence/score/models/utterance.py, spacy_coherence/pipeline/base.py,
      spacy_coherence/research/corpora/parsed.py,
      spacy_coherence/training/reparsing.py, spacy_coherence/research/steps/training_steps.py,
      spacy_coherence/research/training/kinds.py, spacy_coherence/research/training/nouns.py,
      spacy_coherence/research/training/noun_seeds.py]
    outputs_no_cache: ["${vars.training}/resolver.zip"]
    outputs: ["${vars.training}/pronouns.zip"]

  - name: train-topics
    help: "Count the rarity of parts of words, and learn the table of topic vectors"
    script:
      - "${vars.step} train-topics ${vars.assets} ${vars.vectors} ${vars.training}/topics.zip --limit ${vars.topic_texts} --steps ${vars.topic_steps} --processes ${vars.processes}"
    deps: ["${vars.assets}/sources.json", spacy_coherence/text, spacy_coherence/research/corpora,
      spacy_coherence/score/models/topic.py, spacy_coherence/pipeline/base.py,
      spacy_coherence/research/steps/training_steps.py, spacy_coherence/training/topic.py,
      spacy_coherence/research/training/shipped.py]
    outputs: ["${vars.training}/topics.zip"]

  - name: train-link
    help: "Train the link model on all genres"
    script:
      - "${vars.step} train-link corpus ${vars.tagger} ${vars.training}/topics.zip ${vars.training}/link.zip --processes ${vars.processes}"
    deps: [corpus/checksums.txt, "${vars.training}/topics.zip", "${vars.tagger}",
      spacy_coherence/text, spacy_coherence/fields, spacy_coherence/entities,
      spacy_coherence/score/models, spacy_coherence/pipeline, spacy_coherence/research/corpora/catalogue.py,
      spacy_coherence/research/corpora/parsed.py,
      spacy_coherence/training/reparsing.py, spacy_coherence/research/training/parsed_corpora.py,
      spacy_coherence/research/steps/training_steps.py, spacy_coherence/training/link.py,
      spacy_coherence/training/mixtures.py, spacy_coherence/training/fitting.py,
      spacy_coherence/research/training/shipped.py, spacy_coherence/pipeline/results/fields.py]
    outputs: ["${vars.training}/link.zip"]

  - name: train-scorer
    help: "Fit the other models, fluency, the two mixes and the scales"
    script:
      - "${vars.step} train-scorer corpus ${vars.tagger} ${vars.training}/link.zip ${vars.training}/coherence.zip --pronouns ${vars.training}/pronouns.zip --limit ${vars.sample} --processes ${vars.processes}"
    deps: [corpus/checksums.txt, "${vars.tagger}", spacy_coherence/research/training/fluency.py,
      spacy_coherence/text, spacy_coherence/fields, spacy_coherence/entities,
      spacy_coherence/score/models, spacy_coherence/pipeline, spacy_coherence/research/corpora/catalogue.py,
      spacy_coherence/research/corpora/parsed.py,
      spacy_coherence/training/reparsing.py, spacy_coherence/research/training/parsed_corpora.py,
      spacy_coherence/entities/detectors, spacy_coherence/score, spacy_coherence/ordering,
      spacy_coherence/research/steps/training_steps.py, spacy_coherence/training/mixtures.py,
      spacy_coherence/training/contrast_sets.py, spacy_coherence/training/calibration.py,
      spacy_coherence/training/factors.py, spacy_coherence/training/heads.py,
      spacy_coherence/training/fitting.py, spacy_coherence/research/training/shipped.py,
      spacy_coherence/pipeline/results/fields.py]
    outputs_no_cache: ["${vars.training}/pronouns.zip", "${vars.training}/link.zip"]
    outputs: ["${vars.training}/coherence.zip"]

  - name: distil
    help: "Train the link network of de_fast, with that of the default as its teacher"
    script:
      - "${vars.step} distil corpus ${vars.tagger} ${vars.training}/link.zip ${vars.training}/student.zip --limit ${vars.sample} --processes ${vars.processes}"
    deps: [corpus/checksums.txt, "${vars.training}/link.zip", "${vars.tagger}",
      spacy_coherence/text, spacy_coherence/fields, spacy_coherence/entities,
      spacy_coherence/score/models, spacy_coherence/pipeline, spacy_coherence/research/corpora/catalogue.py,
      spacy_coherence/research/corpora/parsed.py,
      spacy_coherence/training/reparsing.py, spacy_coherence/research/training/parsed_corpora.py,
      spacy_coherence/research/steps/training_steps.py, spacy_coherence/training/mixtures.py,
      spacy_coherence/training/fitting.py, spacy_coherence/research/training/shipped.py,
      spacy_coherence/training/link.py, spacy_coherence/research/training/distillation.py,
      spacy_coherence/pipeline/results/fields.py]
    outputs: ["${vars.training}/student.zip"]

  - name: train-fast-scorer
    help: "Fit the scales of de_fast"
    script:
      - "${vars.step} train-fast-scorer corpus ${vars.tagger} ${vars.training}/student.zip ${vars.training}/coherence.zip ${vars.training}/fast.zip --pronouns ${vars.training}/pronouns.zip --limit ${vars.sample} --processes ${vars.processes}"
    deps: [corpus/checksums.txt, "${vars.training}/coherence.zip", "${vars.tagger}",
      spacy_coherence/text, spacy_coherence/fields, spacy_coherence/entities,
      spacy_coherence/score/models, spacy_coherence/pipeline, spacy_coherence/research/corpora/catalogue.py,
      spacy_coherence/research/corpora/parsed.py,
      spacy_coherence/training/reparsing.py, spacy_coherence/research/training/parsed_corpora.py,
      spacy_coherence/entities/detectors, spacy_coherence/score, spacy_coherence/research/steps/training_steps.py,
      spacy_coherence/training/mixtures.py, spacy_coherence/training/contrast_sets.py,
      spacy_coherence/training/calibration.py, spacy_coherence/training/factors.py,
      spacy_coherence/training/heads.py, spacy_coherence/research/training/shipped.py,
      spacy_coherence/research/training/distillation.py, spacy_coherence/pipeline/results/fields.py]
    outputs_no_cache: ["${vars.training}/student.zip", "${vars.training}/pronouns.zip"]
    outputs: ["${vars.training}/fast.zip"]

  - name: train-constituents
    help: "Train the model of constituent order"
    script:
      - "${vars.step} train-constituents corpus ${vars.tagger} ${vars.training}/constituents.zip --processes ${vars.processes}"
    deps: [corpus/checksums.txt, "${vars.tagger}", spacy_coherence/text, spacy_coherence/fields,
      spacy_coherence/entities, spacy_coherence/score/models, spacy_coherence/pipeline,
      spacy_coherence/research/corpora/catalogue.py, spacy_coherence/research/corpora/parsed.py,
      spacy_coherence/training/reparsing.py,
      spacy_coherence/research/training/parsed_corpora.py, spacy_coherence/ordering,
      spacy_coherence/research/steps/training_steps.py, spacy_coherence/research/training/constituents.py,
      spacy_coherence/pipeline/results/fields.py]
    outputs: ["${vars.training}/constituents.zip"]

  - &train-checks
    name: train-checks
    help: "Learn each check from texts with its fault put in"
    script:
      - "${vars.step} assemble ${vars.training}/checks_pipeline --tagger ${vars.tagger} --pronouns ${vars.training}/pronouns.zip --scorer ${vars.training}/coherence.zip --constituents ${vars.training}/constituents.zip --untrained-checks"
      - "${vars.step} train-checks corpus ${vars.training}/checks_pipeline ${vars.training}/findings.zip --assets ${vars.assets} --${vars.proofreader} --limit ${vars.sample} --processes ${vars.processes}"
    deps: [corpus/checksums.txt, spacy_coherence/text, spacy_coherence/fields,
      spacy_coherence/entities, spacy_coherence/score/models, spacy_coherence/pipeline,
      spacy_coherence/research/corpora/catalogue.py, spacy_coherence/research/corpora/parsed.py,
      spacy_coherence/training/reparsing.py,
      spacy_coherence/research/training/parsed_corpora.py, spacy_coherence/entities/detectors,
      spacy_coherence/score, spacy_coherence/findings, spacy_coherence/research/steps/findings_steps.py,
      spacy_coherence/research/training/findings.py, spacy_coherence/research/training/examples.py,
      spacy_coherence/research/training/scales.py, spacy_coherence/research/training/agreement.py,
      spacy_coherence/research/training/agreement_examples.py, spacy_coherence/research/training/cue_network.py,
      spacy_coherence/research/training/genders.py, spacy_coherence/score/reader, spacy_coherence/research/corpora,
      "${vars.assets}/sources.json", spacy_coherence/pipeline/results/fields.py]
    outputs_no_cache: ["${vars.training}/pronouns.zip", "${vars.training}/coherence.zip",
      "${vars.training}/constituents.zip", "${vars.tagger}"]
    outputs: ["${vars.training}/findings.zip", "${vars.training}/checks_pipeline"]

  - {<<: *train-checks, name: train-proofreader, help: "Another name for train-checks"}

  - name: assemble
    help: "Put the trained components on de_core_news_md, and those of de_fast on a blank pipeline"
    script:
      - "${vars.step} assemble ${vars.training}/pipeline --tagger ${vars.tagger} --pronouns ${vars.training}/pronouns.zip --scorer ${vars.training}/coherence.zip --constituents ${vars.training}/constituents.zip --checks ${vars.training}/findings.zip"
      - "${vars.step} assemble ${vars.training}/fast_pipeline --model de_fast --scorer ${vars.training}/fast.zip"
    deps: ["${vars.training}/coherence.zip", "${vars.training}/constituents.zip",
      "${vars.training}/fast.zip", "${vars.tagger}", spacy_coherence/pipeline]
    outputs_no_cache: ["${vars.training}/pronouns.zip", "${vars.training}/findings.zip"]
    outputs: ["${vars.training}/pipeline", "${vars.training}/fast_pipeline"]

  - name: evaluate
    help: "Evaluate the trained pipeline, or the shipped weights if none was trained"
    script:
      - "${vars.step} assemble ${vars.training}/pipeline --keep"
      - "${vars.step} evaluate-annotation ${vars.assets} metrics/annotation --limit ${vars.annotated_texts} --model ${vars.training}/pipeline"
      - "${vars.step} evaluate-suggestions ${vars.test_corpora} metrics/suggestions --limit ${vars.test_texts} --model ${vars.training}/pipeline --processes ${vars.processes}"
      - "python -m spacy_coherence evaluate ${vars.test_corpora} --limit ${vars.test_texts} --tasks '${vars.test_tasks}' --model ${vars.training}/pipeline --output metrics/coherence --processes ${vars.processes}"
    deps: [corpus/checksums.txt, "${vars.assets}/sources.json", spacy_coherence/text,
      spacy_coherence/fields, spacy_coherence/entities, spacy_coherence/score/models,
      spacy_coherence/entities/detectors, spacy_coherence/score, spacy_coherence/ordering,
      spacy_coherence/findings, spacy_coherence/pipeline/results, spacy_coherence/pipeline,
      spacy_coherence/pipeline/repair, spacy_coherence/research/corpora, spacy_coherence/research/evaluation]
    outputs_no_cache: ["${vars.training}/pipeline"]
    outputs: [metrics/annotation.json, metrics/suggestions.json, metrics/coherence.json]

  - name: evaluate-unseen
    help: "Evaluate the trained pipeline, or the shipped weights, on raw text of the unseen sources"
    script:
      - "${vars.step} assemble ${vars.training}/pipeline --keep"
      - "python -m spacy_coherence evaluate --unseen ${vars.assets} --part ${vars.part} --limit ${vars.unseen_texts} --tasks '${vars.unseen_tasks}' --model ${vars.training}/pipeline --output metrics/unseen_${vars.part} --processes ${vars.processes}"
    deps: ["${vars.assets}/sources.json", spacy_coherence/text, spacy_coherence/fields,
      spacy_coherence/entities, spacy_coherence/score/models, spacy_coherence/entities/detectors,
      spacy_coherence/score, spacy_coherence/ordering, spacy_coherence/findings,
      spacy_coherence/pipeline/results, spacy_coherence/pipeline, spacy_coherence/pipeline/repair,
      spacy_coherence/research/corpora, spacy_coherence/research/evaluation]
    outputs_no_cache: ["${vars.training}/pipeline"]
    outputs: ["metrics/unseen_${vars.part}.json"]

  - name: evaluate-drafts
    help: "Count the findings on the real drafts by the verdicts in assets/drafts"
    script:
      - "${vars.step} assemble ${vars.training}/pipeline --keep"
      - "python -m spacy_coherence evaluate --drafts ${vars.assets}/drafts.jsonl --verdicts ${vars.assets}/drafts/verdicts.jsonl --part ${vars.part} --model ${vars.training}/pipeline --output metrics/drafts_${vars.part}"
      - "python -m spacy_coherence evaluate --drafts ${vars.assets}/drafts.jsonl --verdicts ${vars.assets}/drafts/verdicts.jsonl --part ${vars.part} --model ${vars.training}/pipeline --proofread --output metrics/proofread_drafts_${vars.part}"

  - name: evaluate-fast
    help: "The same for the trained pipeline without a parser, or for de_fast"
    script:
      - "${vars.step} assemble ${vars.training}/fast_pipeline --model de_fast --keep"
      - "python -m spacy_coherence evaluate --unseen ${vars.assets} --part ${vars.part} --limit ${vars.unseen_texts} --tasks '${vars.unseen_tasks}' --model ${vars.training}/fast_pipeline --output metrics/fast_unseen_${vars.part} --processes ${vars.processes}"
    deps: ["${vars.assets}/sources.json", spacy_coherence/text, spacy_coherence/fields,
      spacy_coherence/entities, spacy_coherence/score/models, spacy_coherence/entities/detectors,
      spacy_coherence/score, spacy_coherence/ordering, spacy_coherence/findings,
      spacy_coherence/pipeline/results, spacy_coherence/pipeline, spacy_coherence/pipeline/repair,
      spacy_coherence/research/corpora, spacy_coherence/research/evaluation]
    outputs_no_cache: ["${vars.training}/fast_pipeline"]
    outputs: ["metrics/fast_unseen_${vars.part}.json"]

  - name: package
    help: "Build the wheel de_coherence_md from the trained pipeline, or from the shipped weights"
    script:
      - "${vars.step} assemble ${vars.training}/pipeline --keep"
      - "${vars.step} package ${vars.training}/pipeline packages --assets ${vars.assets}"
    deps: ["${vars.assets}/sources.json", spacy_coherence/research/training/packaging.py]
    outputs_no_cache: ["${vars.training}/pipeline"]
    outputs: [packages]

  - name: ship
    help: "Make the trained weights the library's own. de_trf shares them, so run `trf` and `trf-ship` next"
    script:
      - "${vars.step} ship ${vars.tagger} ${vars.training}/coherence.zip ${vars.training}/constituents.zip"
      - "${vars.step} ship-fast ${vars.training}/fast.zip"
      - "${vars.step} ship-findings ${vars.training}/pronouns.zip ${vars.training}/findings.zip"
      - "${vars.step} ship-figures ${vars.assets} metrics/unseen_test.json"

  - name: findings-evaluate
    help: "Evaluate the trained resolver and checks"
    script:
      - "${vars.step} assemble ${vars.training}/findings_pipeline --tagger ${vars.tagger} --pronouns ${vars.training}/pronouns.zip --scorer ${vars.training}/coherence.zip --constituents ${vars.training}/constituents.zip --checks ${vars.training}/findings.zip"
      - "${vars.step} evaluate-annotation ${vars.assets} metrics/findings_annotation --model ${vars.training}/findings_pipeline"
      - "python -m spacy_coherence evaluate --unseen ${vars.assets} --part ${vars.part} --limit 30 --tasks findings --model ${vars.training}/findings_pipeline --output metrics/findings_${vars.part}"
      - "python -m spacy_coherence evaluate --unseen ${vars.assets} --part ${vars.part} --limit 15 --tasks findings --proofread --model ${vars.training}/findings_pipeline --output metrics/proofread_${vars.part}"
    deps: ["${vars.assets}/sources.json", "${vars.training}/pronouns.zip",
      "${vars.training}/findings.zip", spacy_coherence/text, spacy_coherence/fields,
      spacy_coherence/entities, spacy_coherence/score/models, spacy_coherence/entities/detectors,
      spacy_coherence/score, spacy_coherence/ordering, spacy_coherence/findings,
      spacy_coherence/pipeline/results, spacy_coherence/pipeline, spacy_coherence/pipeline/repair,
      spacy_coherence/research/corpora, spacy_coherence/research/evaluation]
    outputs_no_cache: ["${vars.training}/coherence.zip", "${vars.training}/constituents.zip",
      "${vars.tagger}"]
    outputs: ["${vars.training}/findings_pipeline", metrics/findings_annotation.json,
      "metrics/findings_${vars.part}.json", "metrics/proofread_${vars.part}.json"]

  - name: findings-ship
    help: "Make the trained resolver and checks the library's own"
    script:
      - "${vars.step} ship-findings ${vars.training}/pronouns.zip ${vars.training}/findings.zip"

  - name: findings-thresholds
    help: "Write the thresholds of training/agreement.py into the library's own checks, without training"
    script:
      - "${vars.step} set-thresholds spacy_coherence/data/findings.zip spacy_coherence/data/findings.zip"

  - name: ablate
    help: "Retrain a small link model without each group of features"
    script:
      - "${vars.step} ablate corpus metrics/ablation --processes ${vars.processes}"

  - name: trf-pairs
    help: "Adapt the language model to judge two sentences as neighbours"
    script:
      - "${vars.step} train-pairs ${vars.assets} ${vars.training}/pairs.zip --examples ${vars.pair_examples} --processes ${vars.processes}"
    deps: ["${vars.assets}/sources.json", spacy_coherence/research/corpora, spacy_coherence/score/reader,
      spacy_coherence/score/models/pairs.py, spacy_coherence/research/training/pairs.py,
      spacy_coherence/research/training/adapted_layers.py]
    outputs: ["${vars.training}/pairs.zip"]

  - name: trf-label-fields
    help: "Derive fields by rule, on as many passages as a CPU encodes in minutes"
    script:
      - "${vars.step} label-fields corpus ${vars.parsers} --limit 500 --name fields_trf --processes ${vars.processes}"
    deps: [corpus/checksums.txt, spacy_coherence/text, spacy_coherence/fields,
      spacy_coherence/research/corpora/parsed.py,
      spacy_coherence/training/reparsing.py, spacy_coherence/pipeline/base.py,
      spacy_coherence/research/training/silver_fields.py, spacy_coherence/research/training/built_sentences.py,
      spacy_coherence/findings/writing.py, spacy_coherence/research/steps/project.py]
    outputs: [corpus/fields_trf]

  - name: trf-tagger
    help: "Train topo_fields on a frozen transformer, which no shipped pipeline has"
    script:
      - "python -m spacy train configs/topo_fields_trf.cfg ${vars.trf_fields} --paths.encodings corpus/encodings --training.before_to_disk null --output training/trf/topo_fields"
    deps: [configs/topo_fields_trf.cfg, corpus/fields_trf, spacy_coherence/score/reader,
      spacy_coherence/text, spacy_coherence/fields, spacy_coherence/pipeline/results,
      spacy_coherence/pipeline, spacy_coherence/research/corpora/parsed.py,
      spacy_coherence/training/reparsing.py,
      spacy_coherence/training/field_corpus.py, spacy_coherence/training/spacy_train.py]
    outputs: ["${vars.trf_tagger}"]

  - name: trf-scorer
    help: "Weigh the second reader beside the default's models, and assemble"
    script:
      - "${vars.step} weigh-pairs corpus ${vars.training}/pairs.zip training/trf/coherence.zip --tagger ${vars.tagger} --pronouns ${vars.training}/pronouns.zip --processes ${vars.processes} --scorer ${vars.training}/coherence.zip"
      - "${vars.step} assemble training/trf/pipeline --tagger ${vars.tagger} --pronouns ${vars.training}/pronouns.zip --scorer training/trf/coherence.zip --constituents ${vars.training}/constituents.zip --checks ${vars.training}/findings.zip"
    deps: [corpus/checksums.txt, "${vars.training}/pairs.zip", spacy_coherence/score/reader,
      spacy_coherence/text, spacy_coherence/fields, spacy_coherence/entities,
      spacy_coherence/score/models, spacy_coherence/pipeline, spacy_coherence/research/corpora/catalogue.py,
      spacy_coherence/research/corpora/parsed.py,
      spacy_coherence/training/reparsing.py, spacy_coherence/research/training/parsed_corpora.py,
      spacy_coherence/entities/detectors, spacy_coherence/score, spacy_coherence/research/steps/training_steps.py,
      spacy_coherence/training/mixtures.py, spacy_coherence/training/contrast_sets.py,
      spacy_coherence/training/calibration.py, spacy_coherence/training/factors.py,
      spacy_coherence/training/heads.py, spacy_coherence/research/training/shipped.py,
      spacy_coherence/training/second_reader.py, spacy_coherence/pipeline/results/fields.py]
    outputs_no_cache: ["${vars.training}/pronouns.zip", "${vars.training}/coherence.zip",
      "${vars.training}/constituents.zip", "${vars.training}/findings.zip", "${vars.tagger}"]
    outputs: [training/trf/coherence.zip, training/trf/pipeline]

  - name: trf-evaluate
    help: "Evaluate the trained pipeline with the second reader, or de_trf if none was trained"
    script:
      - "${vars.step} assemble training/trf/pipeline --model de_trf --keep"
      - "${vars.step} evaluate-annotation ${vars.assets} metrics/trf_annotation --model training/trf/pipeline"
      - "python -m spacy_coherence evaluate ${vars.test_corpora} --tasks shuffle,blocks,insertion,intruder,ordering,across --models score --model training/trf/pipeline --output metrics/trf_coherence --processes ${vars.processes}"
    deps: [corpus/checksums.txt, "${vars.assets}/sources.json", spacy_coherence/score/reader,
      spacy_coherence/text, spacy_coherence/fields, spacy_coherence/entities,
      spacy_coherence/score/models, spacy_coherence/entities/detectors, spacy_coherence/score,
      spacy_coherence/ordering, spacy_coherence/findings, spacy_coherence/pipeline/results,
      spacy_coherence/pipeline, spacy_coherence/pipeline/repair, spacy_coherence/research/corpora,
      spacy_coherence/research/evaluation]
    outputs_no_cache: [training/trf/pipeline]
    outputs: [metrics/trf_annotation.json, metrics/trf_coherence.json]

  - name: trf-evaluate-unseen
    help: "Evaluate the trained pipeline with the second reader, or de_trf, on raw text of the unseen sources"
    script:
      - "${vars.step} assemble training/trf/pipeline --model de_trf --keep"
      - "python -m spacy_coherence evaluate --unseen ${vars.assets} --part ${vars.part} --limit ${vars.trf_texts} --tasks '${vars.trf_tasks}' --model training/trf/pipeline --output metrics/trf_unseen_${vars.part} --processes 1"
    deps: ["${vars.assets}/sources.json", spacy_coherence/score/reader, spacy_coherence/text,
      spacy_coherence/fields, spacy_coherence/entities, spacy_coherence/score/models,
      spacy_coherence/entities/detectors, spacy_coherence/score, spacy_coherence/ordering,
      spacy_coherence/findings, spacy_coherence/pipeline/results, spacy_coherence/pipeline,
      spacy_coherence/pipeline/repair, spacy_coherence/research/corpora, spacy_coherence/research/evaluation]
    outputs_no_cache: [training/trf/pipeline]
    outputs: ["metrics/trf_unseen_${vars.part}.json"]

  - name: trf-package
    help: "Build the wheel de_coherence_trf from the trained pipeline with the second reader, or from de_trf"
    script:
      - "${vars.step} assemble training/trf/pipeline --model de_trf --keep"
      - "${vars.step} package training/trf/pipeline packages --name coherence_trf"

  - name: trf-ship
    help: "Make the trained weights those of de_trf"
    script:
      - "${vars.step} ship-trf training/trf/coherence.zip"
      - "${vars.step} ship-figures ${vars.assets} metrics/trf_unseen_test.json --model de_trf"

  - name: trf-layers
    help: "Compare depths of the transformer, with a small link network on each"
    script:
      - "${vars.step} compare-layers corpus metrics/layers 2 3 4 5 6"

  - name: trf-finetune-tagger
    help: "Fine-tune the transformer with topo_fields"
    script:
      - "python -m spacy train configs/topo_fields_finetune.cfg ${vars.trf_fields} --gpu-id ${vars.gpu_id} --training.max_steps ${vars.finetune_steps} --training.before_to_disk null --output training/finetuned/topo_fields"
    deps: [configs/topo_fields_finetune.cfg, corpus/fields_trf, spacy_coherence/score/reader,
      spacy_coherence/text, spacy_coherence/fields, spacy_coherence/pipeline/results,
      spacy_coherence/pipeline, spacy_coherence/research/corpora/parsed.py,
      spacy_coherence/training/reparsing.py,
      spacy_coherence/training/field_corpus.py, spacy_coherence/training/spacy_train.py]
    outputs: ["${vars.tuned_tagger}"]

  - name: trf-finetune-scorer
    help: "Train the coherence weights again on the fine-tuned transformer, and assemble"
    script:
      - "${vars.step} train-trf-scorer corpus ${vars.tuned_tagger} training/finetuned/coherence.zip --processes ${vars.processes} --pronouns ${vars.training}/pronouns.zip --scorer ${vars.training}/coherence.zip"
      - "${vars.step} assemble training/finetuned/pipeline --tagger ${vars.tuned_tagger} --pronouns ${vars.training}/pronouns.zip --scorer training/finetuned/coherence.zip --constituents ${vars.training}/constituents.zip --checks ${vars.training}/findings.zip"
    deps: [corpus/checksums.txt, "${vars.tuned_tagger}", spacy_coherence/score/reader,
      spacy_coherence/text, spacy_coherence/fields, spacy_coherence/entities,
      spacy_coherence/score/models, spacy_coherence/pipeline, spacy_coherence/research/corpora/catalogue.py,
      spacy_coherence/research/corpora/parsed.py,
      spacy_coherence/training/reparsing.py, spacy_coherence/research/training/parsed_corpora.py,
      spacy_coherence/entities/detectors, spacy_coherence/score, spacy_coherence/ordering,
      spacy_coherence/research/steps/training_steps.py, spacy_coherence/training/mixtures.py,
      spacy_coherence/training/contrast_sets.py, spacy_coherence/training/calibration.py,
      spacy_coherence/training/factors.py, spacy_coherence/training/heads.py,
      spacy_coherence/training/fitting.py, spacy_coherence/research/training/shipped.py,
      spacy_coherence/training/link.py, spacy_coherence/research/training/contextual.py,
      spacy_coherence/pipeline/results/fields.py]
    outputs_no_cache: ["${vars.training}/pronouns.zip", "${vars.training}/coherence.zip",
      "${vars.training}/constituents.zip", "${vars.training}/findings.zip"]
    outputs: [training/finetuned/coherence.zip, training/finetuned/pipeline]

  - name: quick-train
    help: "The steps of `all` up to `assemble`, on little data, in quick/"
    script:
      - "${vars.step} rehearse quick ${vars.quick_tagger} --last assemble ${vars.quick} --vars.processes ${vars.processes}"

  - name: quick-evaluate
    help: "The remaining steps of `all`, in quick/"
    script:
      - "${vars.step} rehearse quick ${vars.quick_tagger} ${vars.quick} --vars.processes ${vars.processes}"

  - name: reproduce-grids
    help: "Cheung & Penn's Tables 2 and 3 on PCC and 10kGNAD, with a plot"
    script:
      - "${vars.step} reproduce-grids ${vars.assets} corpus metrics/grids"
    deps: [corpus/checksums.txt, "${vars.assets}/sources.json", spacy_coherence/text,
      spacy_coherence/fields, spacy_coherence/entities, spacy_coherence/score/models,
      spacy_coherence/ordering, spacy_coherence/pipeline, spacy_coherence/research/corpora,
      spacy_coherence/research/evaluation/reproduction, spacy_coherence/data]
    outputs: [metrics/grids.json]

  - name: reproduce-constituents
    help: "Cheung & Penn's Table 5 on Wikipedia's biographies"
    script:
      - "${vars.step} reproduce-constituents corpus metrics/constituents"
    deps: [corpus/checksums.txt, spacy_coherence/text, spacy_coherence/fields,
      spacy_coherence/entities, spacy_coherence/score/models, spacy_coherence/ordering,
      spacy_coherence/pipeline, spacy_coherence/research/corpora, spacy_coherence/research/evaluation/reproduction,
      spacy_coherence/data, spacy_coherence/research/training/constituents.py]
    outputs: [metrics/constituents.json]

  - name: reproduce-ordering
    help: "Soricut & Marcu's Tables 1 to 3 on EARTHQUAKES and ACCIDENTS"
    script:
      - "${vars.step} reproduce-ordering ${vars.assets} metrics/ordering --processes ${vars.processes}"
    deps: ["${vars.assets}/sources.json", spacy_coherence/text, spacy_coherence/fields,
      spacy_coherence/entities, spacy_coherence/score/models, spacy_coherence/ordering,
      spacy_coherence/pipeline, spacy_coherence/research/corpora, spacy_coherence/research/evaluation/reproduction,
      spacy_coherence/entities/detectors, spacy_coherence/score, spacy_coherence/training]
    outputs: [metrics/ordering.json]

  - name: tueba-train
    help: "Train topo_fields on the articles of TüBa-D/Z that no experiment uses"
    script:
      - "${vars.step} install de_core_news_md"
      - "${vars.step} split-treebank '${vars.tueba}' '${vars.tueba_output}/corpus' --first ${vars.tueba_first} --last ${vars.tueba_last}"
      - "python -m spacy train configs/topo_fields.cfg --paths.train '${vars.tueba_output}/corpus/train.spacy' --paths.dev '${vars.tueba_output}/corpus/dev.spacy' --training.max_steps ${vars.tueba_steps} --output '${vars.tueba_output}/topo_fields'"
      - "${vars.step} assemble '${vars.tueba_output}/pipeline' --tagger '${vars.tueba_output}/topo_fields/model-last'"

  - name: tueba-reproduce
    help: "Cheung & Penn's Tables 2 to 4 on TüBa-D/Z"
    script:
      - "${vars.step} reproduce-treebank '${vars.tueba}' '${vars.tueba_output}/pipeline' '${vars.tueba_output}/metrics' --first ${vars.tueba_first} --last ${vars.tueba_last}"

  - name: tueba-package
    help: "Build the wheel de_coherence_tueba, with the tagger from TüBa-D/Z"
    script:
      - "${vars.step} package '${vars.tueba_output}/pipeline' '${vars.tueba_output}' --name coherence_tueba --treebank"
