"""The English phrases that say what a formula is for.

They only ever make the checker more careful, or let it check a step in the case that the text sets
up: no proof rests on them. In the text that they are matched against, `$` stands for a formula.
"""

from __future__ import annotations

import re

Cue = re.Pattern[str]


def _cue(pattern: str) -> Cue:
    return re.compile(rf"\b(?:{pattern})", re.IGNORECASE)


# What introduces a formula. These are matched against the words before it.
DEFINES = _cue(
    r"(?:where|with|here|let|letting|put|write|writing|set|setting|call)"
    r"\W*(?:now\W*)?(?:\$\W*(?:and\W*)?)*$|(?:re)?defin|denot|notation"
)
LETS = _cue(r"(?:re)?defin|let\W*$")  # more firmly than "where" or "write"
EPITHET = _cue(
    r"(?P<noun>the(?: (?!(?:of|and|in|for|on|to|by|with|the|than)\b)[\w-]+){1,3}?)(?: is| are)?:?$"
)
SUPPOSES = _cue(
    r"(?:if|iff|when|whenever|unless|whether|suppos\w+|assum\w+|let|say|provided|given|case|such"
    r"|subject to|constraints?|restrictions?|requires?|requiring|impos\w+|wants?|needs?|choos\w+"
    r"|must have|hypothes\w+|test\w*|at|for|si|wenn|falls)"
    r"(?: (?:that|of|where|also|now|further|we have|is|are))*"
    r"(?:[^\w$]*\$[^\w$]*(?:and|or))*[^\w$]*$"
)
ASSUMES = _cue(r"assum|want|requir")
TESTS = _cue(r"(?:(?:null|alternative)(?: hypothes\w+)?(?: is)?(?: that)?|versus|vs)\W*$")
CONCLUDES = _cue(r"(?:so|then|hence|thus|therefore|whence|since|because|follows|gives|that)\b")
VARIANCE_IS = _cue(r"variances?(?: is| are| of| equal to)?\W*$")

# What follows a formula.
GLOSS = re.compile(  # up to the end of its first noun phrase
    r"(?:(?:,|and| )+\$)* ?(?:(?:is|are|for|as)(?= (?:the|an?|our|time)\b)"
    r"|be|denotes?|represents?|stands? for) (?P<noun>.*?) ?(?:[^\w -]|\b(?:of|and|in|for|that)\b|$)"
)
CONDITION = _cue(r"(?:if|iff|when|whenever|provided|for|at|under|as long as|assuming|case)\b")

# How its sentence qualifies it.
HEDGES = _cue(
    r"if\b(?! (?:we|you|one|I)\b)|when\b(?! (?:we|you|one)\b)|unless|suppos|provided|special case"
    r"|(?:this|that|which|the) case|under (?:the null|\$|this|that)|null hypothes|perfect"
    r"|approximat|roughly|large (?:sample|\$)|asymptotic|in the limit|proportional|up to|ignor"
    r"|only\b|thumb|reject|dropp|omit|instead|alternativ"
    r"|some (?:books|authors|texts)|would|example|population"
)
DENIES = _cue(
    r"(?:not|n't|never) (?:\w+ ){0,3}(?:true|case|hold|equal|write|mean|imply|follow|say|claim"
    r"|conclude|valid|correct|satisfy|have(?=(?: that| in general)?\W*(?:\$|$)))\b"
    r"|no longer|wrong|incorrect|mistake|false|tempt|naive|erroneous"
    r"|disprove|fails?\b|counterexample|(?:your|the common|a common) error"
    r"|(?:student|friend|colleague|someone|you) (?:\w+ )?(?:claim|wrote|writes|said|says)"
)
INEXACT = _cue(
    r"large (?:samples?|\$|n\b)|in the limit|asymptotically|to first order|negligible|neglect"
    r"|(?:dropping|ignoring|omitting|up to) (?:\w+ ){0,2}(?:factor|constant)"
)
SIGNED = _cue(r"sign\b|positive|negative|absolute|magnitude")
FIXES_A_SIGN = _cue(r"positive|negative|(?:in|de)creas|upward|downward|same sign")
PREDICTS = _cue(r"predict(?!or)|forecast|individual|(?:new|future) (?:obs|resp|val)")
ESTIMATES = _cue(r"estimat|sample|empirical|plug|replac")
COMPARES = _cue(
    r"usual|ordinary|unlike|compar|recall|contrast|earlier|before|previous|with (?:an )?int"
)
RIVAL = _cue(r"(?:alternative|another|rival|naive|competing|different) (?:\w+ )?estimator|SD line")
THROUGHOUT = _cue(r"assum|suppos|simplicity|generality|WLOG|throughout|from now")
# A clause that opens a sentence and may set a scene, as "With a third parameter," does.
SCENE = re.compile(
    r"(?:^|[;:] )\W*(?:(?:but|and|now|however|so)\W+)?"
    r"(?:if|when|once|after|with|without|for|under|suppose|had|were)\b[^,]*",
    re.IGNORECASE,
)
NUMBER = re.compile(
    r"\b(?:\d+|one|two|three|four|five|six|seven|eight|nine|ten|eleven|twelve|\w+teen|twenty)\b"
    r"(?![-%\\).])|\$ \w+s\b",
    re.IGNORECASE,
)
COUNTS = {
    2: _cue(r"twice|duplicate|pairs? of|two (?:read|measure|repl|runs|times|obs)"),
    3: _cue(r"three|third|triplicate|(?:extra|more|costs a) (?:param|term|degree)"),
    4: _cue(r"four"),
}
UNITS = _cue(
    r"per ?cent|thousand|million|billion|hundred|dozen|dollar|euro|pound|cents?\b|pence|units of"
    r"|(?:kilo|centi|milli)?(?:gram|met(?:re|er)|lit(?:re|er))s?\b|tonne|(?:k[gm]|[cm]m|m[gl]|g)\b"
    r"|(?:second|minute|hour|day|week|month|year)s\b|inch|f(?:oo|ee)t\b|miles?\b"
    r"|fahrenheit|celsius|kelvin|convert"
)
# Words that only point to a formula or name a standard quantity. Any other word may qualify it.
PLAIN_WORDS = frozenset(
    """a also an and are as be by can finally find follows for from get given gives have hence i
    in is it its know note now obtain obtained of our recall see show similarly so that the their
    then therefore this thus to we which with written yields formula result answer solution
    coefficient coefficients correlation covariance determination deviation error errors estimate
    estimated estimates estimator estimators expectation expected fitted intercept least leverage
    line mean means ols ordinary regression residual residuals sample slope square squared squares
    standard statistic sum sums total unbiased value values variance variances""".split()  # noqa: SIM905
)

# What a passage is about. These hold for the next few formulas, or in a heading for the section.
QUIZ = _cue(
    r"true(?: or |/)false|which (?:one )?of (?:the following|these)|is it true|do you agree"
    r"|multiple[- ]choice|(?:find|spot) the (?:error|mistake)"
)
UNIT_VARIANCE = _cue(r"unit variance|variance (?:one|1)\b|standard normal errors")
KNOWN = _cue(r"(?:is|are|were|be) known|we kn[eo]w the")
NEW_DATA = _cue(
    r"(?:another|second|different|new|next) (?:study|sample|example|data|experiment|model|fit)"
    r"|instead|re-?fit|re-?run|quadratic|outlier|as the (?:predictor|response)"
    r"|(?:example|exercise|problem|question)(?:\s+\d|\})"
)
REVERSED = _cue(
    r"revers|swap|interchang|switch|exchang|inverse regr|other way|as (?:the )?(?:outcome|response)"
    r"|regress\w* (?:of )?\$ on|predict\w* \$ from|x\W+on\W+y\b"
)
_DATA = r"(?:data|variables?|predictors?|regressors?|covariates?|values|observations|[xXyY]\b|\$)"
_CENTRING = r"(?:cent(?:e?red|e?ring|er|re)\b(?! (?:at|on|around|about|of|sum))|de-?mean\w*)"
_SCALING = r"(?:standardi|normali)[sz]\w+(?! (?:resid|coeff|slope|estim|stat))"
CENTRED = _cue(
    rf"{_CENTRING}\W+(?:\w+\W+){{0,2}}{_DATA}|{_DATA}[^.]{{0,30}}{_CENTRING}|deviation form|coded"
    r"|symmetric(?:ally)? about (?:zero|0)"
    rf"|^\W*{_CENTRING}|{_DATA} ha\w+ (?:mean zero|zero mean)"
)
STANDARDIZED = _cue(
    rf"{_SCALING}\W+(?:\w+\W+){{0,2}}{_DATA}|{_DATA}[^.]{{0,30}}{_SCALING}|^\W*{_SCALING}"
    r"|z\W*scores?|standard units|unit variance"
)
BINARY = _cue(r"dummy (?:var|reg|pred)|binary|indicator|0 (?:or|and) 1|in\s*\\\{\s*0\s*,\s*1")
CHANGED_DATA = _cue(
    r"(?:doubl|tripl|halv|rescal|shift)(?:e|ed|ing)?\b(?! sum)|(?:change of|new) units"
    r"|(?:multipl|divid|add|replac)\w+ (?:\S+ ){0,3}(?:every|each|all)(?: the)? (?:\$|[xy]\b|obs)"
)

# What a section is about.
SOLVES = _cue(
    r"normal equation|first[- ]order cond|derivative|differentiat|minimi[sz]|maximi[sz]|FOCs?\b"
    r"|(?:set|setting|equat\w+) (?:\S+ ){0,5}to (?:zero|0|\$)|solv(?:e|ing)\b|estimating equation"
    r"|moment condition|stationary"
)
LIKELIHOOD = _cue(r"likelihood|MLE?s?\b|biased\b")
ORIGIN = _cue(
    r"through (?:the )?(?:origin|zero)|intercept is (?:fixed|known|zero)"
    r"|(?:no|without(?: an| the| a)?|zero)[- ](?:intercept|constant)"
)
WEIGHTED = _cue(
    r"weighted|WLS|GLS|heteros[ck]edastic|autocorrel|serial corr|correlated errors"
    r"|(?:unequal|non-?constant) (?:error )?variance|variance proportional"
)
SIMPLE = _cue(
    r"simple (?:lin|reg|OLS|least)|bivariate (?:linear )?reg"
    r"|univariate|SLR|(?:one|single) (?:pred|regres|expl)"
)
LINEAR_MODEL = _cue(r"multiple|multi-?varia|MLR|polynomial|predictors|collinear")
OTHER_SUBJECT = _cue(
    r"multiple (?:linear )?regr|multi-?varia|MLR|logistic|logit|probit"
    r"|poisson|generali[sz]ed|GLMs?\b"
    r"|ridge|lasso|regulari[sz]|(?:one|two)[- ](?:way|factor|sample)"
    r"|polynomial|quadratic (?:reg|mod)"
    r"|time series|autoregress|bayes|instrumental|panel|mixed[- ](?:effect|model)|non-?linear"
    r"|spline|kernel|classification|neural|survival|interaction|collinear|omitted var|deming"
    r"|total least|orthogonal regr|measurement error|quantile regr|robust regr|absolute dev"
    r"|gradient descent|binomial|probability|random variables|partial (?:corr|regr)|two predictors"
)
