"""What homes hold. The generator furnishes houses from this, and it is all the common sense that the rules have."""

from dataclasses import dataclass


@dataclass(frozen=True)
class Furnishing:
    rooms: tuple[str, ...]
    opens: bool
    objects: tuple[str, ...]


def _surface(rooms: str, objects: str) -> Furnishing:
    return Furnishing(tuple(rooms.split(", ")), False, tuple(objects.split(", ")))


def _closed(rooms: str, objects: str) -> Furnishing:
    return Furnishing(tuple(rooms.split(", ")), True, tuple(objects.split(", ")))


FURNISHINGS = {
    "countertop": _surface("kitchen", "apple, bread, kettle, knife, mug, salt shaker, tomato, spatula"),
    "kitchen sink": _surface("kitchen", "dish sponge, cup, plate, pan, fork, potato"),
    "stove": _surface("kitchen", "pan, pot, kettle"),
    "fridge": _closed("kitchen", "apple, egg, lettuce, tomato, potato, wine bottle"),
    "microwave": _closed("kitchen", "mug, bowl, potato, plate"),
    "cutlery drawer": _closed("kitchen, dining room", "fork, knife, spoon, spatula, ladle"),
    "dining table": _surface("dining room, kitchen", "plate, bowl, bread, salt shaker, pepper shaker, vase"),
    "serving cart": _surface("dining room", "wine bottle, cup, napkin, candle"),
    "sideboard": _closed("dining room", "plate, napkin, candle, bowl, pepper shaker"),
    "china cabinet": _closed("dining room", "cup, plate, vase, wine bottle"),
    "sofa": _surface("living room", "pillow, remote control, newspaper, laptop, cell phone"),
    "coffee table": _surface("living room", "remote control, newspaper, mug, book, tissue box, statue"),
    "armchair": _surface("living room, bedroom, study", "book, pillow, newspaper, credit card"),
    "tv cabinet": _closed("living room", "remote control, cd, game controller, tissue box"),
    "storage chest": _closed("living room, guest room", "blanket, pillow, board game, candle"),
    "bed": _surface("bedroom", "pillow, book, laptop, teddy bear, cell phone, blanket"),
    "nightstand": _surface("bedroom, guest room", "alarm clock, book, watch, tissue box, cell phone"),
    "wardrobe": _closed("bedroom, guest room", "shirt, sweater, blanket, tennis racket"),
    "dresser drawer": _closed("bedroom", "socks, shirt, watch, credit card, cd"),
    "guest bed": _surface("guest room", "pillow, blanket, towel, book"),
    "suitcase": _closed("guest room", "shirt, socks, passport, toothbrush"),
    "bathroom sink": _surface("bathroom", "soap bar, toothbrush, hand towel, soap bottle"),
    "bathtub": _surface("bathroom", "soap bar, washcloth, shampoo"),
    "towel rack": _surface("bathroom", "towel, hand towel, washcloth"),
    "medicine cabinet": _closed("bathroom", "toothbrush, razor, bandages, soap bottle"),
    "vanity cabinet": _closed("bathroom", "toilet paper, spray bottle, plunger, shampoo, candle"),
    "desk": _surface("study, bedroom", "laptop, pen, pencil, mug, book, alarm clock"),
    "bookshelf": _surface("study, living room", "book, statue, cd, vase"),
    "filing cabinet": _closed("study", "folder, passport, stapler, pen"),
    "safe": _closed("study, bedroom", "passport, watch, credit card, key chain"),
    "console table": _surface("hallway", "key chain, newspaper, vase, credit card"),
    "shoe rack": _surface("hallway", "boots, sneakers, umbrella"),
    "coat closet": _closed("hallway", "coat, umbrella, boots, tennis racket"),
    "linen cupboard": _closed("hallway, laundry room", "towel, blanket, toilet paper, hand towel"),
    "ironing board": _surface("laundry room", "iron, shirt, spray bottle"),
    "laundry basket": _surface("laundry room, bathroom", "socks, towel, sweater, washcloth"),
    "washing machine": _closed("laundry room", "shirt, socks, towel, sweater"),
}

ROOMS = tuple(sorted({room for furnishing in FURNISHINGS.values() for room in furnishing.rooms}))
