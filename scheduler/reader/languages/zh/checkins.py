"""Chinese words for check-ins. `scheduler.reader.checkins` says what each is for."""

from scheduler.reader.checkins import Action, Sort, Words

_ABSENT = "(?:[请請休][病事年]?假|病假|不在|出差)"
_CHECK_IN = "(?:站[会會]|晨会|签到|复盘)"
_OWN_TIME = "(?:按照?)?(?:各自|每个?人|成员)的?(?:当地|本地)?(?:时间|时区)|(?:按照?)?(?:当地|本地)时间"
_THEN = "[:： ]*"
_PLAIN = {
    Action.HELP: "帮助|幫助",
    Action.JOIN: "我?要?(?:加入|参加)",
    Action.LEAVE: "我?要?(?:退出|离开)",
    Action.BACK: "我?回来了?|销假",
    Action.PAUSE: "[暂暫]停",
    Action.RESUME: "恢[复復]|继续",
    Action.DELETE: "[删刪]除",
    Action.EXPORT: "导出",
    Action.STATS: "统计",
    Action.UNDO: "撤销",
}

WORDS = Words(
    excuses=(
        (Action.SKIP, f"我?(?:今天)?跳[过過](?:今天)?|我?今天我?{_ABSENT}"),
        (Action.DAY_OFF, f"(?P<words>.+?) ?(?:不开|没有|取消){_CHECK_IN}了?"),
        (
            Action.AWAY,
            f"我?{_ABSENT} ?(?P<words>(?:直?到|至).+|.{{1,4}}(?:天|周|星期|个月)(?<![今明后下]天)(?<!下周))",
        ),
        (Action.SKIP, f"我?(?:跳[过過]|{_ABSENT}) ?(?P<words>.+)"),
        (
            Action.SKIP,
            rf"我?(?P<words>[今明后大本这下周星礼从\d].{{1,30}}?) ?我?(?:跳[过過]|{_ABSENT})(?:一天)?",
        ),
    ),
    orders=(
        (Action.SHOW, "查看|状态|设置"),
        (Action.AWAY, f"我?{_ABSENT}"),
        (Action.DAY_ON, f"取消(?:放假|休息日){_THEN}(?P<words>.*)"),
        (Action.DAY_OFF, f"(?:团队|全员)?(?:放假|休息日){_THEN}(?P<words>.*)"),
        (Action.START, "(?:现在|马上|立即)?开始"),
        (Action.OWN_TIME, _OWN_TIME),
        (Action.SAME_TIME, "(?:同一|统一)时间"),
        (Action.NEW, r"新建 ?(?P<name>.+?)(?:(?<!\d)[:：]|[:：](?!\d))(?P<words>.+)"),  # not that of "16:00"
        (Action.NEW, "新建(?P<words>.*)"),
        (Action.JOIN, "添加 ?(?P<who>[^:：]+)?"),
        (Action.LEAVE, "移除 ?(?P<who>[^:：]+)?"),
        (Action.AWAY, r"[给帮替] ?(?P<who>@\w+) ?请假 ?(?P<words>(?:直?到|至).+)"),
        (Action.SKIP, r"[给帮替] ?(?P<who>@\w+) ?请假 ?(?P<words>.+)?"),
        (Action.WORKDAYS, f"我的工作日是?{_THEN}(?P<words>.*)"),
        (Action.WORKDAYS, "我只?在?(?P<words>(?:周|星期).+)上班"),
        (Action.UNBLOCK, "解除阻塞|已?解决了?|没有阻塞了"),
        (Action.UNBLOCK, "解除阻塞 ?(?P<who>.+)"),
        (Action.IN_PRIVATE, "私[聊信](?:问?我)?"),
        (Action.IN_GROUP, "在?(?:群里|这里)(?:问我)?"),
        (Action.NO_HOLIDAYS, "节假日 ?(?:关闭|照常)|关闭节假日"),
        (Action.HOLIDAYS, f"(?:法定)?节假日{_THEN}(?P<words>.*)"),
        (Action.NO_PIN, "(?:取消|不)置顶(?:汇总|摘要)?"),
        (Action.PIN, "置顶(?:汇总|摘要)?"),
        (Action.NO_WEEKLY, "(?:关闭|不要|取消)(?:周报|每周总结)"),
        (Action.WEEKLY, "(?:开启)?(?:周报|每周总结)"),
        *_PLAIN.items(),
        (Action.WINDOW, f"(?:时限|回答时限|窗口){_THEN}(?P<words>.*)"),
        (Action.DIGEST, f"(?:汇总|摘要)(?:时间)?{_THEN}(?P<words>.*)"),
        (Action.SCHEDULE, f"(?:时间|日程){_THEN}(?P<words>.*)"),
    ),
    questions="问题|問題",
    own_time=_OWN_TIME,
    digest_at="[,，]? ?(?:汇总|摘要)(?:时间)?[在:：]?",
    beside_schedule="设置|安排|创建|一个|我们|团队|[请开的在]",
    standup="站[会會]|晨会",
    sorts={Sort.RETRO: "复盘|回顾", Sort.MOOD: "心情|情绪|士气"},
    asks_for_plan="计划|打算|接下来|下一步|要做|今天做",
    asks_for_blocker="阻[碍塞]|障碍|困难|卡住|(?:遇到|有)了?什么问题",
    plan_label="(?:今天|今日|计划|接下来)(?:计划)? ?[:：] ?",
    blocker_label="(?:阻[碍塞]|障碍|困难|卡点) ?[:：] ?",
    blocked="我?(?:还|仍然)?(?:卡在|被.{1,30}(?:卡住|阻塞))",
    nothing="(?:暂时|目前)?(?:[没沒]有?|[无無]|暂无|一切(?:顺利|正常))了?",
    not_blocked="(?:暂时|目前)?(?:没有?|无|暂无)(?:阻[碍塞]|障碍|困难|卡点)了?",
    aside="大家好|各位|不好意思|抱歉|谢谢|[哦哈啦]",
)
