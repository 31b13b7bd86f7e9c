"""Connectives by their sense. Commas part the phrases of a listing."""

from .wordlists import words

# Those of one row say the same. "aber dennoch", "außerdem auch" and "danach … dann" are idioms.
ALIKE = (
    "aber, doch, jedoch, allerdings, hingegen, dagegen, wohingegen",
    "trotzdem, dennoch, gleichwohl, nichtsdestotrotz, nichtsdestoweniger",
    "deshalb, deswegen, daher, darum, somit, folglich, demnach, demzufolge, infolgedessen, also, "
    "aus diesem grund, aus diesem grunde, weshalb, weswegen",
    "außerdem, ausserdem, zudem, überdies, des weiteren, desweiteren, darüber hinaus, ferner",
    "denn, nämlich",
    "danach, anschließend, anschliessend",
    "ebenfalls, gleichfalls",
    "zusätzlich",
    "beispielsweise, zum beispiel",
)
# Elsewhere these are particles or objects: "Es geht doch", "Ich bin dagegen", "Er fragt danach".
ONLY_AT_START = words("doch dagegen darum also denn danach ferner")
COORDINATING = words("aber doch denn")

# These take up "zum einen", "einerseits" or "erstens".
SECOND_POINT = (
    "zum anderen, zum andern, zum zweiten, andererseits, anderseits, andrerseits, zweitens, "
    "anderen seite, andern seite, anderenteils, anderen teil"
)
# These bring a second point too, if they come soon or open a sentence.
FURTHER_POINT = (
    "aber auch, aber, außerdem, ausserdem, zudem, darüber hinaus, des weiteren, desweiteren, "
    "weiterhin, ferner, daneben, zusätzlich, ebenso, hinzu, dazu kommt, gleichzeitig, zugleich, "
    "hingegen, dagegen, andere, anderer, anderes, anderen, weitere, weiterer, weiteres, zweite, "
    "zweiter, zweites"
)
