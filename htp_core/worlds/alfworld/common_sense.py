"""Where people keep things. It is all the common sense that the rules have, and is not fitted to ALFWorld's games."""

UNUSUAL = 0.1
"""The weight of a place where common sense does not expect a thing, against 1 for one where it does."""

_OPEN = ("cabinet", "drawer", "fridge", "microwave", "safe")
_KEPT_IN = {
    "apple bread egg lettuce potato tomato": "fridge countertop diningtable",
    "bowl cup mug plate glassbottle winebottle": "countertop diningtable cabinet sinkbasin desk shelf",
    "kettle pan pot": "stoveburner countertop cabinet",
    "butterknife fork knife ladle spatula spoon": "drawer countertop diningtable sinkbasin",
    "peppershaker saltshaker": "countertop diningtable cabinet shelf",
    "cloth dishsponge handtowel towel": "sinkbasin bathtubbasin countertop handtowelholder towelholder",
    "soapbar soapbottle spraybottle": "countertop sinkbasin bathtubbasin cabinet toilet",
    "candle papertowelroll tissuebox toiletpaper": "countertop toilet toiletpaperhanger cabinet shelf sidetable",
    "alarmclock desklamp": "sidetable desk dresser",
    "book cellphone laptop newspaper": "desk bed sofa coffeetable sidetable diningtable",
    "cd creditcard keychain pen pencil watch": "desk drawer sidetable dresser shelf coffeetable",
    "pillow remotecontrol teddybear": "sofa armchair bed coffeetable",
    "box statue vase": "shelf dresser sidetable coffeetable diningtable",
}
_PLACES = {item: places.split() for items, places in _KEPT_IN.items() for item in items.split()}


def seems_to_open(receptacle_kind: str) -> bool:
    return receptacle_kind in _OPEN


def weight(item_kind: str, receptacle_kind: str) -> float:
    return 1.0 if receptacle_kind in _PLACES.get(item_kind, ()) else UNUSUAL
