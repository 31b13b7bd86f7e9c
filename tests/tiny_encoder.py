"""A transformer with random weights that reads letter by letter, and only 48 at a time."""

import string

import pytest

WIDTH = 16


def write_tiny_encoder(folder, seed=0):
    pytest.importorskip("spacy_transformers")
    import torch
    from tokenizers import Tokenizer, models, pre_tokenizers, processors
    from transformers import DistilBertConfig, DistilBertModel, PreTrainedTokenizerFast

    letters = string.ascii_letters + string.digits + "äöüßÄÖÜ"
    pieces = ["[PAD]", "[UNK]", "[CLS]", "[SEP]", ".", *letters, *(f"##{x}" for x in letters)]
    tokenizer = Tokenizer(models.WordPiece({p: i for i, p in enumerate(pieces)}, unk_token="[UNK]"))
    tokenizer.pre_tokenizer = pre_tokenizers.BertPreTokenizer()
    tokenizer.post_processor = processors.BertProcessing(("[SEP]", 3), ("[CLS]", 2))
    PreTrainedTokenizerFast(
        tokenizer_object=tokenizer,
        pad_token="[PAD]",
        model_max_length=48,
        model_input_names=["input_ids", "attention_mask"],
    ).save_pretrained(folder)
    torch.manual_seed(seed)
    config = DistilBertConfig(
        vocab_size=len(pieces),
        dim=WIDTH,
        hidden_dim=32,
        n_layers=3,
        n_heads=2,
        max_position_embeddings=48,
        initializer_range=0.3,
    )
    DistilBertModel(config).save_pretrained(folder)
    return str(folder)
