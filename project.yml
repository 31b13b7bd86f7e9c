title: "spacy-coherence"
description: >
  Trains the shipped weights from open text, evaluates them, and reproduces Cheung & Penn (2010)
  and Soricut & Marcu (2006). See docs/project.md.

vars:
  # A folder that holds OWNER/NAME copies of the sources; "auto" looks for one, "none" downloads.
  mirror: "auto"
  # For parsing the corpora.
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
  step: "python -m spacy_coherence.cli.project"
  test_corpora: "corpus/wikipedia/test corpus/wikinews/test corpus/10kgnad/test corpus/pcc/test"
  # The unseen sources' "development" or "test" part, and the most texts of each source.
  part: "test"
  unseen_texts: 100

directories: ["assets", "corpus", "training", "metrics", "packages"]

workflows:
  all:
    - fetch
    - convert
    - label-fields
    - train-tagger
    - train-topics
    - train-link
    - train-scorer
    - distil
    - train-constituents
    - assemble
    - evaluate
    - evaluate-unseen
    - evaluate-fast
    - package
  findings:
    - fetch
    - convert
    - train-pronouns
    - train-checks
    - train-proofreader
    - findings-evaluate
  quick:
    - fetch
    - quick-train
    - quick-evaluate
  trf:
    - fetch
    - convert
    - trf-label-fields
    - trf-tagger
    - trf-scorer
    - trf-evaluate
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

commands:
  - name: fetch
    help: "Fetch the sources in assets/sources.json and the base pipelines, and verify the sources"
    script:
      - "${vars.step} fetch assets --mirror '${vars.mirror}'"
      - "${vars.step} install de_core_news_md de_core_news_lg de_core_news_sm en_core_web_sm"

  - name: convert
    help: "Cut the corpora into passages, and parse each sentence alone"
    script:
      - "${vars.step} convert assets corpus --processes ${vars.processes}"
    deps: ["assets/sources.json", "spacy_coherence/corpora/catalogue.py", "spacy_coherence/corpora/prose.py", "spacy_coherence/corpora/passage.py", "spacy_coherence/corpora/document.py", "spacy_coherence/corpora/markup.py", "spacy_coherence/corpora/genres"]
    outputs: ["corpus/wikipedia", "corpus/klexikon", "corpus/wikinews", "corpus/bundestag", "corpus/biographies", "corpus/10kgnad", "corpus/pcc"]

  - name: label-fields
    help: "Derive fields by rule where the base pipelines' parses agree"
    script:
      - "${vars.step} label-fields corpus de_core_news_lg de_core_news_sm"
    deps: ["corpus/wikipedia", "spacy_coherence/fields/rules.py", "spacy_coherence/fields/clauses.py", "spacy_coherence/fields/verb_tags.py"]
    outputs: ["corpus/fields"]

  - name: train-tagger
    help: "Train topo_fields"
    script:
      - "python -m spacy train configs/topo_fields.cfg --paths.train corpus/fields/train.spacy --paths.dev corpus/fields/validation.spacy --paths.base null --output training/topo_fields"
    deps: ["configs/topo_fields.cfg", "corpus/fields", "spacy_coherence/fields/features.py", "spacy_coherence/fields/network.py"]
    outputs: ["${vars.tagger}"]

  - name: train-topics
    help: "Count the rarity of parts of words, and learn the table of topic vectors"
    script:
      - "${vars.step} train-topics assets de_core_news_lg training/topics.zip"
    deps: ["assets/sources.json", "spacy_coherence/models/topic.py", "spacy_coherence/training/topic.py"]
    outputs: ["training/topics.zip"]

  - name: train-link
    help: "Train the link model on all genres"
    script:
      - "${vars.step} train-link corpus ${vars.tagger} training/topics.zip training/link.zip"
    deps: ["${vars.tagger}", "training/topics.zip", "spacy_coherence/models/link", "spacy_coherence/training/link.py", "spacy_coherence/training/mixtures.py", "spacy_coherence/training/shipped.py"]
    outputs: ["training/link.zip"]

  - name: train-scorer
    help: "Fit the other models, the two mixes and the scales"
    script:
      - "${vars.step} train-scorer corpus ${vars.tagger} training/link.zip training/coherence.zip"
    deps: ["training/link.zip", "spacy_coherence/entities", "spacy_coherence/models", "spacy_coherence/scoring", "spacy_coherence/training"]
    outputs: ["training/coherence.zip"]

  - name: distil
    help: "Train de_fast, with the trained default as its teacher"
    script:
      - "${vars.step} distil corpus ${vars.tagger} training/coherence.zip training/fast.zip"
    deps: ["training/coherence.zip", "spacy_coherence/models/link", "spacy_coherence/training/distillation.py"]
    outputs: ["training/fast.zip"]

  - name: train-constituents
    help: "Train the model of constituent order"
    script:
      - "${vars.step} train-constituents corpus ${vars.tagger} training/constituents.zip"
    deps: ["${vars.tagger}", "spacy_coherence/ordering/constituents"]
    outputs: ["training/constituents.zip"]

  - name: assemble
    help: "Put the trained components on de_core_news_md, and those of de_fast on a blank pipeline"
    script:
      - "${vars.step} assemble training/pipeline --tagger ${vars.tagger} --scorer training/coherence.zip --constituents training/constituents.zip"
      - "${vars.step} assemble training/fast_pipeline --model de_fast --scorer training/fast.zip"
    deps: ["${vars.tagger}", "training/coherence.zip", "training/constituents.zip", "training/fast.zip"]
    outputs: ["training/pipeline", "training/fast_pipeline"]

  - name: evaluate
    help: "Evaluate the trained pipeline, or the shipped weights if none was trained"
    script:
      - "${vars.step} assemble training/pipeline --keep"
      - "${vars.step} evaluate-annotation assets metrics/annotation --model training/pipeline"
      - "python -m spacy_coherence evaluate ${vars.test_corpora} --model training/pipeline --output metrics/coherence"
      - "${vars.step} evaluate-suggestions ${vars.test_corpora} metrics/suggestions --model training/pipeline"

  - name: evaluate-unseen
    help: "Evaluate the trained pipeline, or the shipped weights, on raw text of the unseen sources"
    script:
      - "${vars.step} assemble training/pipeline --keep"
      - "python -m spacy_coherence evaluate --unseen assets --part ${vars.part} --limit ${vars.unseen_texts} --model training/pipeline --output metrics/unseen_${vars.part}"

  - name: evaluate-fast
    help: "The same for the trained pipeline without a parser, or for de_fast"
    script:
      - "${vars.step} assemble training/fast_pipeline --model de_fast --keep"
      - "python -m spacy_coherence evaluate --unseen assets --part ${vars.part} --limit ${vars.unseen_texts} --model training/fast_pipeline --output metrics/fast_unseen_${vars.part}"

  - name: package
    help: "Build the wheel de_coherence_md from the trained pipeline, or from the shipped weights"
    script:
      - "${vars.step} assemble training/pipeline --keep"
      - "${vars.step} package training/pipeline packages"

  - name: ship
    help: "Make the trained weights the library's own. de_trf shares them, so run `trf` and `trf-ship` next"
    script:
      - "${vars.step} ship ${vars.tagger} training/coherence.zip training/constituents.zip"
      - "${vars.step} ship-fast training/fast.zip"
      - "${vars.step} ship-figures assets"

  - name: train-pronouns
    help: "Train the lexicon of nouns and the pronoun resolver"
    script:
      - "${vars.step} train-pronouns corpus training/pronouns.zip"
    deps: ["corpus/wikipedia", "spacy_coherence/entities", "spacy_coherence/training/resolver.py", "spacy_coherence/training/nouns.py", "spacy_coherence/training/noun_seeds.py"]
    outputs: ["training/pronouns.zip"]

  - name: train-checks
    help: "Learn each check from texts with its fault put in, on the shipped score"
    script:
      - "${vars.step} train-checks corpus training/pronouns.zip training/checks.zip"
    deps: ["training/pronouns.zip", "spacy_coherence/data/coherence.zip", "spacy_coherence/findings", "spacy_coherence/training"]
    outputs: ["training/checks.zip"]

  - name: train-proofreader
    help: "Add the checks' weights for the proofreader; needs the extra trf"
    script:
      - "${vars.step} train-proofreader corpus training/pronouns.zip training/checks.zip training/findings.zip"
    deps: ["training/checks.zip"]
    outputs: ["training/findings.zip"]

  - name: findings-evaluate
    help: "Evaluate the trained resolver and checks, on the shipped score"
    script:
      - "${vars.step} assemble training/findings_pipeline --pronouns training/pronouns.zip --checks training/findings.zip"
      - "${vars.step} evaluate-annotation assets metrics/findings_annotation --model training/findings_pipeline"
      - "python -m spacy_coherence evaluate --unseen assets --part ${vars.part} --limit 30 --tasks findings --model training/findings_pipeline --output metrics/findings_${vars.part}"
      - "python -m spacy_coherence evaluate --unseen assets --part ${vars.part} --limit 15 --tasks findings --proofread --model training/findings_pipeline --output metrics/proofread_${vars.part}"

  - name: findings-ship
    help: "Make the trained resolver and checks the library's own"
    script:
      - "${vars.step} ship-findings training/pronouns.zip training/findings.zip"

  - name: ablate
    help: "Retrain a small link model without each group of features"
    script:
      - "${vars.step} ablate corpus metrics/ablation"

  - name: trf-label-fields
    help: "Derive fields by rule, on as many passages as a CPU encodes in minutes"
    script:
      - "${vars.step} label-fields corpus de_core_news_lg de_core_news_sm --limit 500 --name fields_trf"
    deps: ["corpus/wikipedia", "spacy_coherence/fields/rules.py", "spacy_coherence/fields/clauses.py", "spacy_coherence/fields/verb_tags.py"]
    outputs: ["corpus/fields_trf"]

  - name: trf-tagger
    help: "Train topo_fields on the frozen transformer"
    script:
      - "python -m spacy train configs/topo_fields_trf.cfg ${vars.trf_fields} --paths.encodings corpus/encodings --output training/trf/topo_fields"
    deps: ["configs/topo_fields_trf.cfg", "corpus/fields_trf", "spacy_coherence/fields/encoded_network.py"]
    outputs: ["${vars.trf_tagger}"]

  - name: trf-scorer
    help: "Train a link network on the frozen transformer, fit the mixes, and assemble"
    script:
      - "${vars.step} train-trf-scorer corpus ${vars.trf_tagger} training/trf/coherence.zip"
      - "${vars.step} assemble training/trf/pipeline --tagger ${vars.trf_tagger} --scorer training/trf/coherence.zip"
    deps: ["${vars.trf_tagger}", "spacy_coherence/models", "spacy_coherence/training"]
    outputs: ["training/trf/coherence.zip", "training/trf/pipeline"]

  - name: trf-evaluate
    help: "Evaluate the trained transformer pipeline, or de_trf if none was trained"
    script:
      - "${vars.step} assemble training/trf/pipeline --model de_trf --keep"
      - "${vars.step} evaluate-annotation assets metrics/trf_annotation --model training/trf/pipeline"
      - "python -m spacy_coherence evaluate ${vars.test_corpora} --tasks shuffle,blocks,insertion,intruder,ordering,across --models score --model training/trf/pipeline --output metrics/trf_coherence"

  - name: trf-evaluate-unseen
    help: "Evaluate the trained transformer pipeline, or de_trf, on raw text of the unseen sources"
    script:
      - "${vars.step} assemble training/trf/pipeline --model de_trf --keep"
      - "python -m spacy_coherence evaluate --unseen assets --part ${vars.part} --limit ${vars.unseen_texts} --model training/trf/pipeline --output metrics/trf_unseen_${vars.part}"

  - name: trf-package
    help: "Build the wheel de_coherence_trf from the trained transformer pipeline, or from de_trf"
    script:
      - "${vars.step} assemble training/trf/pipeline --model de_trf --keep"
      - "${vars.step} package training/trf/pipeline packages --name coherence_trf"

  - name: trf-ship
    help: "Make the trained weights, without the transformer, those of de_trf"
    script:
      - "${vars.step} ship-trf ${vars.trf_tagger} training/trf/coherence.zip"
      - "${vars.step} ship-figures assets --model de_trf"

  - name: trf-layers
    help: "Compare depths of the transformer, with a small link network on each"
    script:
      - "${vars.step} compare-layers corpus metrics/layers 2 3 4 5 6"

  - name: trf-finetune-tagger
    help: "Fine-tune the transformer with topo_fields"
    script:
      - "python -m spacy train configs/topo_fields_finetune.cfg ${vars.trf_fields} --gpu-id ${vars.gpu_id} --training.max_steps ${vars.finetune_steps} --output training/finetuned/topo_fields"
    deps: ["configs/topo_fields_finetune.cfg", "corpus/fields_trf"]
    outputs: ["${vars.tuned_tagger}"]

  - name: trf-finetune-scorer
    help: "Train the coherence weights again on the fine-tuned transformer, and assemble"
    script:
      - "${vars.step} train-trf-scorer corpus ${vars.tuned_tagger} training/finetuned/coherence.zip"
      - "${vars.step} assemble training/finetuned/pipeline --tagger ${vars.tuned_tagger} --scorer training/finetuned/coherence.zip"
    deps: ["${vars.tuned_tagger}"]
    outputs: ["training/finetuned/pipeline"]

  - name: quick-train
    help: "The training steps of `all` on a small sample, into quick/"
    script:
      - "${vars.step} convert assets quick/corpus --limit 40"
      - "${vars.step} label-fields quick/corpus de_core_news_lg de_core_news_sm"
      - "python -m spacy train configs/topo_fields.cfg --paths.train quick/corpus/fields/train.spacy --paths.dev quick/corpus/fields/validation.spacy --paths.base null --training.max_steps 150 --training.eval_frequency 150 --output quick/topo_fields"
      - "${vars.step} train-topics assets de_core_news_md quick/topics.zip --limit 40 --steps 100"
      - "${vars.step} train-link quick/corpus ${vars.quick_tagger} quick/topics.zip quick/link.zip"
      - "${vars.step} train-scorer quick/corpus ${vars.quick_tagger} quick/link.zip quick/coherence.zip --limit 10"
      - "${vars.step} distil quick/corpus ${vars.quick_tagger} quick/coherence.zip quick/fast.zip --limit 10"
      - "${vars.step} train-constituents quick/corpus ${vars.quick_tagger} quick/constituents.zip"
      - "${vars.step} assemble quick/pipeline --tagger ${vars.quick_tagger} --scorer quick/coherence.zip --constituents quick/constituents.zip"
      - "${vars.step} assemble quick/fast_pipeline --model de_fast --scorer quick/fast.zip"

  - name: quick-evaluate
    help: "Evaluate and package the pipeline in quick/"
    script:
      - "${vars.step} evaluate-annotation assets quick/metrics/annotation --model quick/pipeline --limit 24"
      - "python -m spacy_coherence evaluate quick/corpus/wikipedia/test quick/corpus/wikinews/test --tasks shuffle,intruder --model quick/pipeline --output quick/metrics/coherence"
      - "python -m spacy_coherence evaluate --unseen assets --part development --limit 6 --tasks real,damage --model quick/pipeline --output quick/metrics/unseen"
      - "python -m spacy_coherence evaluate --unseen assets --part development --limit 6 --tasks real,damage --model quick/fast_pipeline --output quick/metrics/fast_unseen"
      - "${vars.step} package quick/pipeline quick/packages"

  - name: reproduce-grids
    help: "Cheung & Penn's Tables 2 and 3 on PCC and 10kGNAD, with a plot"
    script:
      - "${vars.step} reproduce-grids assets corpus metrics/grids"

  - name: reproduce-constituents
    help: "Cheung & Penn's Table 5 on Wikipedia's biographies"
    script:
      - "${vars.step} reproduce-constituents corpus metrics/constituents"

  - name: reproduce-ordering
    help: "Soricut & Marcu's Tables 1 to 3 on EARTHQUAKES and ACCIDENTS"
    script:
      - "${vars.step} reproduce-ordering assets metrics/ordering"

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
