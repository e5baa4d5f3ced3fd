"""Which of a set's planning methods are set side by side."""

from collections import Counter
from collections.abc import Sequence
from dataclasses import replace

from htp_core.analysis.comparisons import Sweeps, sweeps
from htp_core.analysis.sets import ResultSet
from htp_core.analysis.variants import Variant
from htp_core.methods.settings import Beam, PlanSettings, ablations
from htp_core.phrases import listed
from htp_core.runs.settings import SHARED

PlanSet = ResultSet[PlanSettings]
PlanVariant = Variant[PlanSettings]

HTP = PlanSettings()
TWO_STAGE = " (two-stage)"
"""It follows the name of such a method."""


def with_options(results: PlanSet, methods: Sequence[PlanSettings]) -> list[PlanSettings]:
    """Each method at its defaults, and after it each other choice of its own options that was run."""
    chosen = {each.settings.label: each.settings for each in results.variants if each.settings.chosen_options}
    return [each for one in methods for each in (one, *chosen.values()) if each.method_label == one.method_label]


def ablation_families(results: PlanSet) -> list[list[PlanSettings]]:
    """Whole HTP and its ablations, once for each named variant that ran any. The fullest comes first."""
    ablated = [each.settings for each in results.variants if each.settings.without]
    found = Counter(tuple((name, getattr(each, name)) for name in SHARED) for each in ablated)
    return [[each.model_copy(update=dict(shared)) for each in (HTP, *ablations())] for shared, _ in found.most_common()]


def beams(results: PlanSet, methods: Sequence[PlanSettings]) -> list[Beam]:
    """The settings that these methods searched with. The first has the most methods, and then the most runs."""
    sizes: dict[Beam, list[int]] = {}
    for method in methods:
        for each in _variants_of(results, method):
            if beam := each.settings.beam:
                sizes.setdefault(beam, []).append(len(each.rows))
    return sorted(sizes, key=lambda beam: (-len(sizes[beam]), -sum(sizes[beam]), beam != HTP.beam))


def compared(results: PlanSet, methods: Sequence[PlanSettings], beam: Beam | None) -> list[PlanVariant]:
    """One variant of each method that was run. One that had only other settings carries them in its name."""

    def fit(each: PlanVariant) -> tuple[bool, int, bool]:
        own = each.settings
        return own.beam in (beam, None), len(each.rows), own.beam == HTP.beam

    return within([max(found, key=fit) for method in methods if (found := _variants_of(results, method))], beam)


def within(variants: Sequence[PlanVariant], beam: Beam | None) -> list[PlanVariant]:
    """The variants, with no word of this beam in their names."""
    return [replace(each, name=each.settings.label) if each.settings.beam == beam else each for each in variants]


def is_ranked(variant: PlanVariant) -> bool:
    """A two-stage method had a harder job than the others, and an ablation with a note is whole HTP again."""
    return not (variant.settings.make_method().two_stage or makes_no_difference(variant))


def makes_no_difference(variant: PlanVariant) -> bool:
    return bool(variant.settings.without and variant.note)


def is_named(settings: PlanSettings) -> bool:
    """Other prompts or other models must not pass for the method as it comes."""
    return any(name in settings.chosen_options for name in SHARED)


def short_names(variants: Sequence[PlanVariant]) -> dict[PlanVariant, str]:
    """For a sentence or a point. Options are left to the table, unless they name a variant or tell two apart."""
    methods = Counter(each.name.replace(each.settings.options_text, "", 1) for each in variants)
    found = {}
    for each in variants:
        options = each.settings.options_text
        bare = each.name.replace(options, "", 1)
        is_told = options and (methods[bare] > 1 or is_named(each.settings))
        found[each] = each.name.replace(options, f" ({options[2:]})", 1) if is_told else bare
    return found


def off_defaults(variants: Sequence[PlanVariant]) -> str:
    """A sentence on the options that neither `short_names` nor the variants' notes tell, or nothing."""
    names, told = short_names(variants), []
    for each in variants:
        options = [
            f"{name.replace('_', ' ')} {value}"
            for name, value in each.settings.chosen_options.items()
            if not (isinstance(value, str) and value in each.note)
        ]
        if options and each.settings.options_text[2:] not in names[each]:
            told.append(f"{each.settings.method_label} ({', '.join(options)})")
    return f"Not at the defaults: {listed(told, len(told))}." if told else ""


def width_sweeps(results: PlanSet) -> dict[str, list[PlanVariant]]:
    """Whole HTP at each pruning and width, with or without repairs, for each `Beam.reach`. The fullest comes first."""
    by_reach: dict[str, list[PlanVariant]] = {}
    for each in (each for method in with_options(results, [HTP]) for each in _variants_of(results, method)):
        if beam := each.settings.beam:
            name = f"{beam.pruning} pruning, width {beam.width}{each.settings.options_text}"
            by_reach.setdefault(beam.reach, []).append(replace(each, name=name))
    return dict(sorted(by_reach.items(), key=lambda item: -len(item[1])))


def by_pruning(variants: Sequence[PlanVariant]) -> Sweeps[PlanSettings]:
    """Then by width. Repairs make a line of their own, such as "llm, repairs 10"."""
    return sweeps(variants, "width", lambda settings: settings.pruning + settings.options_text)


def _variants_of(results: PlanSet, method: PlanSettings) -> list[PlanVariant]:
    return [each for each in results.variants if each.settings.label == method.label]
