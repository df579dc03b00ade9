"""What the words round a formula say about it. They only ever make the checker more careful,
or let it check a condition at its solution: no proof rests on them."""

from __future__ import annotations

import re
from collections.abc import Sequence
from dataclasses import dataclass

from workings.documents.sources import Formula

REACH = 400  # characters of a sentence that are looked at
NEIGHBOURS = 8  # formulas that one sentence may run through
_SENTENCE_END = re.compile(r"[.!?。](?:\s|$)(?<!i\.e\.\s)(?<!e\.g\.\s)|\n\s*(?:[-*+]\s|\\item|#)")
_PARAGRAPH_END = re.compile(r"\n\s*\n")
_MARKUP = re.compile(r"\\[a-zA-Z]+|[*_{}~]")


def _cue(pattern: str) -> re.Pattern[str]:
    return re.compile(rf"\b(?:{pattern})", re.IGNORECASE)


_DEFINES = _cue(
    r"(?:where|with|here|let|letting|put|write|writing|set|setting|call)\W*(?:now\W*)?(?:\$\W*(?:and\W*)?)*$"
    r"|(?:re)?defin|denot|notation"
)
_SUPPOSES = _cue(
    r"(?:if|iff|when|whenever|unless|whether|suppos\w+|assum\w+|let|say|provided|given|case|such"
    r"|subject to|constraints?|restrictions?|requires?|requiring|impos\w+|wants?|needs?|choos\w+"
    r"|must have|hypothes\w+|test\w*|at|for|si|wenn|falls)"
    r"(?: (?:that|of|where|also|now|further|we have|is|are))*"
    r"(?:[^\w$]*\$[^\w$]*(?:and|or))*[^\w$]*$"
)
_HEDGES = _cue(
    r"if\b(?! (?:we|you|one|I)\b)|when\b(?! (?:we|you|one)\b)|unless|suppos|provided|special case"
    r"|(?:this|that|which|the) case|under (?:the null|\$|this|that)|null hypothes|perfect"
    r"|approximat|roughly|large (?:sample|\$)|asymptotic|in the limit|proportional|up to|ignor"
    r"|only\b|thumb|reject|dropp|omit|instead|alternativ"
    r"|some (?:books|authors|texts)|would|example|population"
)
_DENIES = _cue(
    r"(?:not|n't|never) (?:\w+ ){0,3}(?:true|case|hold|have|equal|write|mean|imply|follow|say|claim"
    r"|conclude|valid|correct|satisfy)\b"
    r"|no longer|wrong|incorrect|mistake|false|tempt|naive|erroneous"
    r"|disprove|fails?\b|counterexample"
    r"|(?:student|friend|colleague|someone) (?:\w+ )?(?:claim|wr[io]te|sa[iy])"
)
QUIZ = _cue(
    r"true(?: or |/)false|which (?:one )?of (?:the following|these)|is it true|do you agree"
    r"|multiple[- ]choice|(?:find|spot) the (?:error|mistake)"
)
INEXACT = _cue(
    r"large (?:samples?|\$)|in the limit|asymptotically"
    r"|(?:dropping|ignoring|omitting|up to) (?:\w+ ){0,2}(?:factor|constant)"
)
REGRESSION_SUM = _cue(r"regression sum of squares")
PREDICTS = _cue(r"predict(?!or)|forecast")
KNOWN = _cue(r"(?:is|are|were|be) known|we kn[eo]w the")
RIVAL = _cue(r"(?:alternative|another|rival|naive|competing|different) (?:\w+ )?estimator|SD line")
NEW_DATA = _cue(
    r"(?:another|second|different|new|next) (?:study|sample|example|data|experiment)"
    r"|(?:example|exercise|problem|question)(?:\s+\d|\})"
)
THROUGHOUT = _cue(r"assum|suppos|simplicity|generality|WLOG|throughout|from now")
_HYPOTHESIS = _cue(r"(?:(?:null|alternative)(?: hypothes\w+)?(?: is)?(?: that)?|versus|vs)\W*$")
_SOLVES = _cue(
    r"normal equation|first[- ]order cond|derivative|differentiat|minimi[sz]|maximi[sz]|FOCs?\b"
    r"|(?:set|setting|equat\w+) (?:\S+ ){0,5}to (?:zero|0|\$)|solv(?:e|ing)\b|estimating equation"
    r"|moment condition|stationary"
)
_SIMPLE = _cue(
    r"simple (?:lin|reg|OLS|least)|bivariate (?:linear )?reg"
    r"|univariate|SLR|(?:one|single) (?:pred|regres|expl)"
)
_OTHER_SUBJECT = _cue(
    r"multiple (?:linear )?regr|multi-?varia|MLR|logistic|logit|probit"
    r"|poisson|generali[sz]ed|GLMs?\b"
    r"|ridge|lasso|regulari[sz]|(?:one|two)[- ](?:way|factor|sample)"
    r"|polynomial|quadratic (?:reg|mod)"
    r"|time series|autoregress|bayes|instrumental|panel|mixed[- ](?:effect|model)|non-?linear"
    r"|spline|kernel|classification|neural|survival|interaction|collinear|omitted var|deming"
    r"|total least|orthogonal regr|measurement error|quantile regr|robust regr|absolute dev"
    r"|gradient descent|binomial|probability|random variables|partial (?:corr|regr)|two predictors"
)
LINEAR_MODEL = _cue(r"multiple|multi-?varia|MLR|polynomial|predictors|collinear")
ORIGIN = _cue(
    r"through (?:the )?origin|(?:no|without(?: an| the| a)?|zero)[- ](?:intercept|constant)"
)
WEIGHTED = _cue(
    r"weighted|WLS|GLS|heteros[ck]edastic|autocorrel|serial corr|correlated errors"
    r"|(?:unequal|non-?constant) (?:error )?variance|variance proportional"
)
LIKELIHOOD = _cue(r"likelihood|MLE?s?\b|biased\b")
_DATA = r"(?:data|variables?|predictors?|regressors?|covariates?|values|observations|[xXyY]\b|\$)"
_CENTRING = r"(?:cent(?:e?red|e?ring|er|re)\b(?! (?:at|on|around|about|of|sum))|de-?mean\w*)"
_SCALING = r"(?:standardi|normali)[sz]\w+(?! (?:resid|coeff|slope|estim|stat))"
CENTRED = _cue(
    rf"{_CENTRING}\W+(?:\w+\W+){{0,2}}{_DATA}|{_DATA}[^.]{{0,30}}{_CENTRING}|deviation form"
    rf"|^\W*{_CENTRING}|{_DATA} ha\w+ (?:mean zero|zero mean)"
)
STANDARDIZED = _cue(
    rf"{_SCALING}\W+(?:\w+\W+){{0,2}}{_DATA}|{_DATA}[^.]{{0,30}}{_SCALING}|^\W*{_SCALING}"
    r"|z\W*scores?|standard units|unit variance"
)
BINARY = _cue(r"dummy (?:var|reg|pred)|binary|indicator|0 or 1|in\s*\\\{\s*0\s*,\s*1")
CONCLUDES = _cue(r"(?:so|then|hence|thus|therefore|whence|since|because|follows|gives|that)\b")
SIGNED = _cue(r"sign\b|positive|negative|absolute|magnitude")
REVERSED = _cue(
    r"revers|swap|interchang|switch|exchang|inverse regr|other way|as (?:the )?(?:outcome|response)"
    r"|regress\w* (?:of )?\$ on|predict\w* \$ from"
)
_ESTIMATES = _cue(r"estimat|sample|empirical|plug|replac")
_COMPARES = _cue(
    r"usual|ordinary|unlike|compar|recall|contrast|earlier|before|previous|with (?:an )?int"
)
_EXPLAINS = _cue(r"(?:is|are|be|denotes?|represents?|stands? for|as)\b")


@dataclass(frozen=True)
class Prose:
    """The sentence that a statement stands in. Each other formula in it shows as `$`."""

    lead: str = ""
    trail: str = ""

    def beside(self, lead: str, trail: str) -> Prose:
        """With the words that stand beside a statement inside its formula."""
        return Prose(f"{self.lead} {lead}", f"{trail} {self.trail}") if lead or trail else self

    def says(self, cue: re.Pattern[str]) -> bool:
        return bool(cue.search(self.lead) or cue.search(self.trail))

    @property
    def defines(self) -> bool:
        return bool(_DEFINES.search(self.lead))

    @property
    def supposes(self) -> bool:
        return bool(_SUPPOSES.search(self.lead))

    @property
    def tests(self) -> bool:
        return bool(_HYPOTHESIS.search(self.lead))

    @property
    def hedges(self) -> bool:
        return self.says(_HEDGES)

    @property
    def denies(self) -> bool:
        return self.says(_DENIES)

    @property
    def estimates(self) -> bool:
        return self.says(_ESTIMATES)

    @property
    def compares(self) -> bool:
        return self.says(_COMPARES)

    @property
    def explains(self) -> bool:
        """Whether it says what a symbol that stands alone means."""
        return self.defines or bool(_EXPLAINS.match(self.trail.lstrip()))


def solves(text: str) -> bool:
    """Whether a passage is about finding a minimum, so that equations may be conditions."""
    return bool(_SOLVES.search(text))


def subject_of(heading: str) -> str | None:
    """ "" for simple regression, the words that name another subject, or None if it is not said."""
    if _SIMPLE.search(heading):
        return ""
    return heading if _OTHER_SUBJECT.search(heading) else None


def prose_round(formulas: Sequence[Formula], place: int) -> Prose:
    lead = ""
    for formula in reversed(formulas[max(0, place - NEIGHBOURS) : place + 1]):
        if formula is not formulas[place]:
            if formula.display:
                break
            lead = "$" + lead
        text = formula.before[-REACH:]
        if formula is formulas[place] and formula.display:  # a blank line may set a display off
            text = text.rstrip()
        *ended, last = re.split(f"{_SENTENCE_END.pattern}|{_PARAGRAPH_END.pattern}", text)
        lead = last + lead
        if ended:
            break
    trail = ""
    for formula in formulas[place : place + NEIGHBOURS]:
        if formula is not formulas[place]:
            if formula.display:
                break
            trail += "$"
        text = formula.after[:REACH]
        if formula.display:
            text = text.lstrip()
            if text[:1].isupper() or formula.latex.rstrip().endswith("."):
                break
        first, *more = re.split(f"{_SENTENCE_END.pattern}|{_PARAGRAPH_END.pattern}", text)
        trail += first
        if more:
            break
    return Prose(*(" ".join(_MARKUP.sub(" ", text).split()) for text in (lead, trail)))
