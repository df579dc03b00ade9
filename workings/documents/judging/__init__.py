"""Judge a claim under every reading that is still open.

`claims` lists a link's readings as `cases`, and `verdicts` decides between them. A step is proved
if one reading holds. It is refuted only if all fail, no excuse holds, and the evidence of a slip
outweighs each doubt:

- `conditions` reads derivatives, and the equations that come of setting them to zero;
- `excuses` tries the special cases, other models and abuses of notation that may be meant;
- `doubts` lists the reasons to distrust the reading, each with the evidence that overrules it.

`meanings` describes the names that books disagree on, and `outcomes` holds the result.
"""
