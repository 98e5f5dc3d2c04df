"""How people ask for a reminder."""

from scheduler.reader.languages.zh.words import SETTING_VERBS
from scheduler.reader.meanings.requests import EVERYONE, GROUP, ME, SPEAKER, Request, for_handles
from scheduler.reader.parsing.patterns import Rules, same

_SET = "|".join(SETTING_VERBS.split())

RULES: Rules = {
    "whom": {
        "我|俺|你|自己": SPEAKER,
        "我们|咱们": GROUP,
        "大家|所有人|全员|全体成员": EVERYONE,
        "@name": for_handles,
        "我 和|跟|与|, @name": lambda names: for_handles(f"{ME} {names}"),
        "@name 和|跟|与 我": lambda names: for_handles(f"{names} {ME}"),
    },
    "briefly": {"一 下|声 [子]": True},
    "remind": {
        "提醒|提示|通知 [<briefly>] <whom> [<briefly>]": lambda _, whom, __: whom,
        "提醒 下 <whom>": same,
        "提醒 <briefly>": SPEAKER,
        "提醒 一 次": SPEAKER,
    },
    "noun": {"['s] [新] 提醒|闹钟|计时器|定时器|倒计时 [提醒|闹钟|事项]": True},
    "request": {
        "<remind>": same,
        "/remind <whom>": same,
        "提醒 $": Request(noun=True),
        "提醒": SPEAKER,
        "<noun>": Request(noun=True),
        "['s] 重复|循环 <noun>": Request(noun=True, repeats=True),
        "<noun> [,|来] <remind>": lambda _, whom: whom,
        f"{_SET} [一] [个|条|项] <noun> [,|来] <remind>": lambda _, whom: whom,
        f"{_SET} [一] [个|条|项] 通知|提示": Request(noun=True),
        "'s 通知": Request(noun=True, weak=True),
        f"把|将 [我] <noun> {_SET} [在|到|为|成]": Request(),
        "一直|不停|反复|持续 [地] 提醒|催 <whom>": lambda whom: whom._replace(nudges=True),
        "催|催促|督促 [<briefly>] <whom>": lambda _, whom: whom._replace(nudges=True),
        "叫|喊 <whom> [<briefly>]": lambda whom, _: whom._replace(weak=True),
        "叫|喊|闹|唤 醒 我|我们": Request(kept=True),
        "把 我 叫|喊 醒|起来": Request(kept=True),
        "别|不要 让 <whom> 忘了|忘记": same,
        "别忘了|不要忘了|别忘记|不要忘记|记得": Request(weak=True),
        "告诉|发给 我|我们": Request(kept=True, weak=True),
        "给 我|我们 发|推送|讲|写|推荐": Request(kept=True, weak=True),
        "写 一 首": Request(kept=True, weak=True),
        "让 我 知道": Request(kept=True, weak=True),
    },
    "idiom": {
        "我 记得": True,
        "所有|全部 <noun>": True,
        # An order about one that exists.
        "<noun> [都] 取消|删除|删掉|删了|关掉|关了|关闭|暂停|停掉|跳过|恢复 $": True,
        "<noun> 改到|改成|改为|推迟|延后": True,
    },
    "courtesy": {
        "请|请问|麻烦|拜托|你好|嗨|到时|到时候|务必|准时|顺便|再|都|就 [你]": True,
        "[你] 能|可以|能不能|可不可以|能否": True,
        "你 会|要": True,
        "一 定 [要]": True,
        "帮|给|替|为 我": True,
        "帮忙": True,
        "嗯|呃|哎|诶|对了 [那个] [就是]": True,
        "[我] 需要|想要|希望 [你] [一] [个]": True,
        "我 想|要 [让|请] 你": True,
        "我 要 [一] 个": True,
        f"{_SET} [一] [个|条|项]": True,
        f"{_SET} 一 下": True,
        "把|将": True,
        "我 想": True,
        "给 我 [一] 个": True,
    },
}
