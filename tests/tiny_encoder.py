"""Small transformers with random weights."""

import string

import pytest
from samples import reports

WIDTH = 16


def write_tiny_encoder(folder, seed=0):
    """It reads letter by letter, and only 48 at a time."""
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


def write_tiny_bert(folder):
    """It knows the words of `reports`."""
    torch, transformers = pytest.importorskip("torch"), pytest.importorskip("transformers")
    words = {w for text in reports(30) for s in text for w in s[:-1].split() if w.isalpha()}
    words = ["[UNK]", "[CLS]", "[SEP]", *sorted(words | {"er", "sie", "es", "Er", "Sie", "Es"})]
    (folder / "vocab.txt").write_text("\n".join(words), "utf-8")
    torch.manual_seed(0)
    sizes = {"hidden_size": 32, "num_attention_heads": 4, "intermediate_size": 64}
    config = transformers.BertConfig(vocab_size=len(words), num_hidden_layers=3, **sizes)
    model = transformers.BertForMaskedLM(config).eval()
    for parameter in model.parameters():
        parameter.data += 0.15 * torch.randn_like(parameter)
    model.save_pretrained(folder)
    return model
