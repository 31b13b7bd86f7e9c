"""Weighing the reader's judgements beside those of the other models."""

from collections.abc import Sequence
from dataclasses import replace

from ..score.assessor import Assessor, OrderReader, chains_of
from ..score.factors import Factors
from ..score.gathering import gather
from ..score.models.utterance import Utterance
from ..score.reader.reader import JUDGEMENTS
from ..support.checkpoints import NO_CHECKPOINTS, Checkpoints
from .calibration import fit_links, fit_order, quantiles
from .contrast_sets import ContrastSet, HeldOutSource, draw_contrast_sets
from .factors import refit_disorder

# Set on the unseen sources' odd documents: a fit would have to read all pairs of many texts.
_ORDERING_WEIGHTS = {"pairs": 0.45, "pairs_precedence": 4.5}
# In log-odds. The reader is surer, also where it errs: with this, sound drafts of the development
# half have about as few weak links as with the default.
_LINK_ALLOWANCE = 0.7


def with_reader(
    assessor: Assessor,
    reader: OrderReader,
    held_out: Sequence[HeldOutSource[Utterance]],
    checkpoints: Checkpoints = NO_CHECKPOINTS,
) -> Assessor:
    """Reading is slow, so only what concerns the order is fitted anew, and on few texts. The
    other models therefore keep their shares among themselves."""
    old, scale = assessor.calibration, assessor.calibration.scale
    assert isinstance(scale, Factors)
    texts = (sample.sentences for source in held_out for sample in source.samples)
    utterances = {utterance.text: utterance for text in texts for utterance in text}

    def read(contrast: ContrastSet) -> ContrastSet:
        others = (*contrast.shuffled, contrast.intruded, *contrast.echoed)
        for evidence in (contrast.real, *contrast.disturbed, *(found for found, _ in others)):
            evidence.order["others"] = old.mix(evidence)
            reader.add_to(evidence, [utterances[text] for text in evidence.sentences])
        return contrast

    drawn = draw_contrast_sets(
        held_out,
        lambda text: gather(assessor.ensemble, text, chains_of(text, assessor.resolver)),
        checkpoints=checkpoints,
    )
    contrasts = checkpoints.map_each("reading", read, drawn)
    judgements = [name for name in JUDGEMENTS if name in contrasts[0].real.order]
    weights = fit_order(contrasts, ["others", *judgements])
    share = weights.pop("others")
    weights |= {name: share * weight for name, weight in old.order_weights.items()}
    new = replace(old, order_weights=weights)
    new.scale = refit_disorder(scale, contrasts, new.mix)
    new.link_weights, new.link_means, new.link_intercept, _ = fit_links(contrasts)
    new.link_intercept += _LINK_ALLOWANCE
    new.quantiles = old.quantiles | quantiles(new, contrasts, ("real", "shuffled"))
    ordering = assessor.ordering_weights | _ORDERING_WEIGHTS
    return replace(assessor, calibration=new, ordering_weights=ordering, reader=reader)
