"""Chinese words by class. `scheduler.reader.word_classes` says what each class is for."""

from scheduler.reader.parsing.patterns import words
from scheduler.reader.word_classes import WordClasses

DIGITS = "一 二 三 四 五 六 七 八 九"
SETTING_VERBS = "设置 设定 设 定 订 创建 新建 建 添加 增加 加 安排 制定"
COUNTERS = "个 位 件 张 本 份 杯 瓶 片 粒 颗 斤 块 元 人 楼 层 路 条 盒 包 箱 页 米 公里 组 遍"

_NUMBERS = words(f"{DIGITS} 两 十 廿 半 几")
_UNITS = words("秒 分钟 小时 刻 点 天 日 号 周 月 年 节 初 时间")
# Listed so that they are not cut into pieces of time words.
_WHOLE_WORDS = words("""
    现在 正在 天气 日历 日程 日记 日语 日本 生日 月饼 月亮 月供 月报 月租 年会 年报 年货 周年 周报 号码 分享
    分析 分别 点赞 点名 点心 点击 点评 点餐 点外卖 起床 起来 起飞 整理 早餐 早饭 晚餐 晚饭 晚会 晚安 晚宴
    晚自习 然后 最后 目前 前台 前往 前面 后台 后面 内容 过来 过去 不过 通过 超过 经过 重点 地点 特别 别人
    参加 申请 邀请 请假 请客 功能 将来 就餐 就医 聊天 初中 初稿 初步 调节 细节 环节 章节 非常 加油 加班 决定
    确定 固定 规定 建议 设计 设备 订单 订阅 成都 花呗 借呗 纪念日
""")

WORDS = WordClasses(
    time_leads=True,
    ands=words("和 及 以及 与 还有"),
    ors=words("或 或者 还是"),
    buts=words("但 但是 不过"),
    thens=words("然后"),
    agains=words("再"),
    alsos=words("也"),
    clause_openers=words("然后 但是 所以"),
    pauses=words("""
        's 提醒 通知 叫 喊 催 闹钟 计时器 倒计时 请 记得 帮 给 告诉 每 连续 去 要 有 是 再 各 都 吧 吗 啊 呀
        哦 了 谢谢 设置 设 定 直到 除了 共 一共 总共
    """),
    lead_ins=words("'s 记得 别忘了 关于"),
    sign_offs=words("吗 好吗 好么 可以吗 行吗 好不好 谢谢 谢谢你 多谢 谢啦 哦 哈 呀 啊 呗"),
    subordinators=words("因为 关于 如果 说 问 告诉"),
    ifs=words("如果 要是 假如 万一"),
    speakers=words("我 我们"),
    polite_verbs=words("能 可以 会 能不能 可不可以 能否"),
    polite_words=words("请 你 帮 我 给 麻烦 能 可以"),
    setting_verbs=words(SETTING_VERBS),
    task_verbs=words("总结 汇总 查 查询 检查 搜索 监控 生成 翻译 推送 播报 发送 抓取 推荐"),
    denials=words("""
        取消 删除 删掉 关闭 关掉 停止 暂停 恢复 跳过 修改 查看 显示 列出 别 不要 不用 不必 没 没有 为什么
        怎么 哪些 什么 谢谢
    """),
    question_words=words("什么 哪些 为什么 怎么 谁"),
    fillers=words("""
        好 好的 行 嗯 哦 啊 呀 吧 呢 吗 了 那 那就 就 是 对 不对 请 谢谢 还是 改 成 为 到 在 再 我 它 把 's
        要 算了 改成 改到 改为 换成 怎么样 可以 麻烦 帮
    """),
    prepositions=words("在 于 为"),
    # 闹钟 stands in for 调到, which is itself the request in 把闹钟调到七点.
    bookings=words("订 预订 抢 买 改到 改成 改为 闹钟"),
    destinations=words("改到 改成 改为 调到 调成"),
    durations=words("连续 连着 持续"),
    deadlines=words("到"),
    linking_verbs=words("是"),
    exceptions=words("除了 除非 除外"),
    time_nouns=_UNITS
    | words("今天 明天 昨天 周末 工作日 节假日 假期 寒假 暑假 季度 凌晨 农历 上旬 中旬 下旬"),
    numbers=_NUMBERS,
    names=_NUMBERS | words("秒 分钟 小时 刻 点 号") | words("假期 寒假 暑假 季度"),
    qualifiers=words("每 毎 隔 单数 双数 奇数 偶数 单 双 倒数 随机 闰 提前 法定 上个"),
    negations=words("非 不含 不包括 跳过 排除"),
    conditions=words("期间 如果 只要"),
    plural_endings=tuple(COUNTERS.split()),
    false_friends=_WHOLE_WORDS,
    leanings={
        words("睡_觉"): 12,
        words("晚餐 晚饭 晚会 晚宴 晚自习 电_影 聚_餐 派_对 下_班"): 10,
        words("起床 起来 叫_醒 早餐 早饭 晨_跑 闹钟"): 4,
    },
)
