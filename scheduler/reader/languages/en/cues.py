"""English cues. `scheduler.reader.cues` says what each is for."""

from scheduler.reader.cues import Cue, Cues

_I_WILL = r"I(?:'ll| will|(?: am|'m) going to) (?:\w+ ){0,3}?"
_SET = "set|scheduled|created|added|cancell?ed|removed|deleted|moved"

CUES: Cues = {
    Cue.ASIDE: "please|okay|ok|yes|yep|now|just|thanks|thank you|thx",
    Cue.LEAD_IN: "actually|no|oh|wait|sorry|never ?mind|(?:can|could|would) you",
    Cue.GLUE: (
        "a|an|the|and|to|of|on|in|at|for|with|about|is|it|s|t|i|me|my|you|your|user|their|them|this|that"
        r"|remind|reminder|time|tell|don|forget|please|now|am|pm|(?<!\d)00(?!\d)"
    ),
    Cue.YES: "y|yes|yep|yeah|okay|ok|sure|confirm|do it",
    Cue.DISMISSAL: "cancel(?: it| that)?|never ?mind|nvm|forget (?:it|that)|no|stop",
    Cue.THANKS: (
        "(?:thank you|thanks?|thx|cheers)(?: a lot| (?:so|very) much)?|great|perfect|cool|nice|good|👍"
    ),
    Cue.DONE: (
        "(?:(?:i|it'?s|all|already|just) )*(?:done|(?:did|took) it|finished)(?: already)?"
        "|✅|stop nagging(?: me)?"
    ),
    Cue.STOP: "(?:stop|cancel|enough)(?: it| this| that| all)?(?: already)?",
    Cue.FIRST: "(?:the )?first(?: one)?",
    Cue.SECOND: "(?:the )?second(?: one)?",
    Cue.THIRD: "(?:the )?third(?: one)?",
    Cue.REMOVE: "stop|cancel|delete|remove|end|enough|no more|unsubscribe|turn off|don'?t remind",
    Cue.PAUSE: "pause|stop|hold(?! on)|mute",
    Cue.RESUME: "resume|unpause|restart|continue",
    Cue.SKIP: "skip",
    Cue.RUN: "run",
    Cue.MOVE: "move|reschedule|postpone|push|shift|change|make",
    Cue.REMEMBER: "remember|note|keep in mind",
    Cue.FORGET: "forget",
    Cue.ERASE: "erase",
    Cue.WORK: (
        "summari[sz]e|fetch|monitor|search|look up|compile|generate|translate|research"
        "|(?:tell|give|show|send|write|teach|find) (?:me|us) (?:an?|the|some|today's|what|how|if|whether)"
        "(?! (?:alert|message|note|notification|nudge|ping|text))"
        r"|(?:check|watch|track|read) (?:whether|https?|.{1,100} and (?:report|tell me|let me know))"
    ),
    Cue.INQUIRY: (
        "what|when|where|which|who|why|how|is|are|was|were|did|do (?:i|you)|does|have|has|will"
        "|confirm|double-check"
    ),
    Cue.REMARK: "i|we|my|our",
    Cue.JOB: r"remind\w*|jobs?",
    Cue.JOB_NUMBER: "#|job|reminder|task",
    Cue.STANDUP: r"stand-?ups?|check-?ins?",
    Cue.THE_GROUP: "group|chat",
    Cue.THAT_ONE: "this|that|it|these|them",
    Cue.INSTEAD: "instead|rather|actually",
    Cue.RELATIVE: "later|earlier|afterwards|after that|before that",
    Cue.NEW_TIME: "to|for|it|that",
    Cue.REMIND: r"remind(?:er|ed|ing|me)?|nag|alarm|timer|wake (?:me|us)|(?:ping|nudge) (?:me|us)",
    Cue.COMPOSED: (
        "different(?:ly)?|fresh|random|latest|current|each time|every time|in the style|includ(?:e|ing)"
        "|(?:^|along )with|weather|forecast|news|headlines|prices?|jokes?|quotes?|poems?|facts?"
        r"|and (?:tell|give|show|send|suggest|say|add|explain|list|report)"
    ),
    Cue.CONDITION: "if|when|whenever|once|as soon as",
    Cue.AND: "and|then|also|plus|but",
    Cue.NEXT_REQUEST: (
        r"(?<![@\w])\w++(?:[.;,] +|\n|,? (?:and|then) +)"
        r"(?=remind (?:me|us|everyone|@)|@\w+ (?:at|on|in) \S+ to )"
    ),
    Cue.CLAIM: (
        rf"{_I_WILL}(?:remind|ping|notify|alert|nudge|wake|check on you|check in)"
        rf"|I(?:'ve| have)? (?:\w+ )?(?:{_SET}|paused)\b[^.\n]{{0,60}}\b(?:remind|job|alarm|timer|digest)\w*"
        r"|(?:^|(?:your|the) (?:\w+ )?)reminder\b(?:[^.\n]{0,60}?\b(?:is|has been)(?: now| all)?)?"
        rf" (?:{_SET})"
        r"|you(?:'ll| will) (?:be reminded|get a reminder)"
    ),
    Cue.PROMISE: rf"{_I_WILL}(?:check|report|send|summari[sz]e|monitor|watch|keep|let you know)|scheduled",
    Cue.REPORT: (
        r"(?:^|[.,!:] |(?:I|it|that)(?:'(?:ve|s)| have| is| has been)? (?:now )?)"
        r"(?:moved|changed|updated|rescheduled|postponed|cancell?ed|removed|deleted|stopped|paused|resumed"
        r"|skipped)"
    ),
    Cue.NOTE_KEPT: (
        r"(?:(?:I(?:'ve|'ll| have| will)?|let me) )?(?:also )?"
        r"(?:noted|(?:sav|updat|stor)(?:e|ed|ing)|kept|keep(?:ing)?)"
        r"|(?:(?:a|the|my|this) )?notes?(?: (?:has been|is|was))?|for (?:the )?next (?:time|run|check)"
    ),
    Cue.PLEASANTRY: (
        r"(?:any|some)thing else\b[^?]{0,80}\?|(?:how|what else) can I (?:help|assist|do)[^?]{0,80}\?"
    ),
}
