import re

import pytest

from spacy_coherence.support.messages import MESSAGES, en


def gaps(module):
    return {
        (table, key): set(re.findall(r"\{\w*\}", str(message)))
        for table in filter(str.isupper, vars(module))
        for key, message in getattr(module, table).items()
    }


@pytest.mark.parametrize("language", MESSAGES.keys() - {"en"})
def test_each_language_has_every_message_with_the_same_gaps(language):
    assert gaps(MESSAGES[language]) == gaps(en)
