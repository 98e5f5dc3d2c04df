"""English cues. `scheduler.reader.cues` says what each is for."""

from scheduler.reader.cues import Cue, Cues

_I_WILL = r"I(?:'ll| will|(?: am|'m) going to) (?:\w+ ){0,3}?"
_SET = "set|scheduled|created|added|cancell?ed|removed|deleted|moved"
_LOOKED_UP = "weather|forecast|news|headlines|prices?|rates?|scores?"
_RELATIVES = "dad|daddy|mum|mom|mummy|mommy|grand[mp]a|granny|the kids"
# Words that open a task, and are followed by "to" as a name would be.
_NO_NAME = (
    "go|get|head|come|walk|drive|fly|run|talk|speak|write|reply|respond|listen|back|return|move|switch|add"
    "|send|post|push|deploy|apply|submit|upload|time|remember|need|have|try|ask|think|letter|email|trip|train"
)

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
        "(?:(?:i|it'?s|all|already|just) )*(?:done|(?:did|took) (?:it|them)|finished|taken|paid)(?: already)?"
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
    Cue.SWAP: "swap|trade",
    Cue.IN_TURN: (
        "in turns?|by turns|in rotation|(?:taking|(?:to )?take)(?: it in)? turns|rotating|on a rota"
        "|alternately|round[- ]robin|(?:rotate|alternate|rotation|rota)(?: between| among| of)?(?=:? @)"
    ),
    Cue.FOR_ANOTHER: rf"(?:remind )?(?:{_RELATIVES}|(?!(?:{_NO_NAME}) )(?-i:[A-Z][a-z]+)) (?:to|that)",
    Cue.REMEMBER: "remember|note|keep in mind",
    Cue.FORGET: "forget",
    Cue.ERASE: "erase",
    Cue.WORK: (
        "summari[sz]e|generate"
        r"|(?:suggest|recommend|compose) (?:me |us )?(?:an?|some|\d+|two|three|four|five)"
        "|(?:quiz|test) (?:me|us)|(?:check|watch|monitor|track|fetch|read|scan) (?:whether|https?)"
        "|(?:tell|give|show|send|write|teach|find) (?:me|us) "
        r"(?:an?|one|two|three|\d+|the|some|today's|what|how|if|whether)"
        "(?! (?:alert|message|note|notification|nudge|ping|text|shout|call|ring|buzz|heads|more|min|hour))"
        rf"|(?:check|monitor|track|fetch|look up|report|post) (?:\S+ ){{0,4}}?(?:{_LOOKED_UP}|summary)"
        r"|\w+ .{1,100} and (?:report|tell (?:me|us)|let (?:me|us) know)"
    ),
    Cue.EVERYTHING: "everything|all",
    Cue.EXCEPT: "except(?: for)?|but(?: not)?|apart from|other than|besides",
    Cue.ONES: "ones?|next|once|alarms?|alerts?|tasks?|notifications?|stuff|things",
    Cue.UNTIL: "(?:up )?until|till|til",
    Cue.REWORD: (
        "(?:change|set|update|edit) (?:the |its )?(?:text|words|wording|message|title|name) to"
        "|(?:rename|reword|change)(?: it| this| that)? to|call it|(?:make it |it should )?say"
        "|(?:new )?(?:text|words)(?=:)"
    ),
    Cue.CORRECTION: "no|nope|sorry|oops|wait|actually|instead|i meant?|make (?:it|that)|scratch that",
    Cue.INQUIRY: (
        "whats?|whens?|where|which|who|why|how|is|are|was|were|did|do (?:i|you)|does|have|has|will"
        "|confirm|double-check"
    ),
    Cue.SHOW: (
        "list|show|agenda|schedule|plans?|planned|coming up|due|left|overdue|to do|(?:not )?(?:get )?done"
        "|not|miss(?:ed)?|take"
    ),
    Cue.TICK: "mark(?:ed)?|as|tick off|check off",
    Cue.REMARK: "i|we|my|our",
    Cue.JOB: r"remind\w*|jobs?",
    Cue.JOB_NUMBER: "#|job|reminder|task",
    Cue.STANDUP: r"stand-?ups?|check-?ins?",
    Cue.THE_GROUP: "group|chat",
    Cue.THAT_ONE: "this|that|it|these|them",
    Cue.INSTEAD: "instead|rather|actually",
    Cue.RELATIVE: "later|earlier|afterwards|after that|before that",
    Cue.NEW_TIME: "to|for|it|that",
    Cue.REMIND: (
        r"remind(?:er|ed|ing|me)?|nag|alarm|timer|(?:wake|ping|nudge|alert|notify|buzz) (?:me|us)"
        "|(?:don'?t|do not) (?:let (?:me|us) )?forget"
    ),
    Cue.COMPOSED: (
        r"differently|(?:each|every) time|(?:different|fresh|random) (?:\w+ )?(?:word|message|way)s?"
        r"|in (?:an?|the) (?:\w+ ){0,2}(?:way|style|voice|tone)|include|https?.{1,200} and"
        r"|and (?:(?:tell|give|show|send) (?:me|us)|let (?:me|us) know|suggest|report)"
        rf"|(?:of|about|with) (?:\S+ ){{0,3}}?"
        rf"(?:{_LOOKED_UP}|latest|current|(?:joke|quote|poem|fact|message)s?)"
    ),
    Cue.CONDITION: "(?:if|when|whenever|once|as soon as)(?! (?:I|we)\\b)",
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
        r"|\[scheduled\]"  # the mark of a fired job, which small models copy from their briefing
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
