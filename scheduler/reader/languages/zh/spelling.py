"""How Chinese is written and mistyped. Traditional characters count as their simplified forms."""

from scheduler.reader.parsing.tokens import POSSESSIVE, Spelling

_TRADITIONAL = """
    點点 時时 鐘钟 鍾钟 頭头 個个 兩两 後后 週周 禮礼 號号 這这 間间 過过 內内 來来 裡里 裏里 現现 當当 從从
    開开 結结 為为 於于 與与 請请 幫帮 給给 記记 別别 設设 訂订 鬧闹 鈴铃 計计 們们 訴诉 讓让 煩烦 謝谢 嗎吗
    曆历 歷历 農农 陰阴 陽阳 臘腊 閏闰 節节 國国 慶庆 勞劳 動动 聖圣 誕诞 親亲 婦妇 兒儿 師师 萬万 雙双 單单
    連连 續续 複复 復复 數数 遲迟 會会 飯饭 覺觉 確确 認认 刪删 暫暂 創创 東东 紐纽 約约 倫伦 灣湾 臺台 樓楼
    線线 門门 氣气 對对 說说 關关 麼么 沒没 總总 調调 發发 響响 準准 齣出 機机 腦脑 電电 長长 議议 務务 滿满
    還还 經经 報报 預预 聽听
"""

SPELLING = Spelling(
    forms={
        POSSESSIVE: "的",
        "周": "星期 礼拜",
        "周末": "星期末",
        "工作日": "周间 周内 上班日",
        "分钟": "分种",
        "小时": "钟头",
        "提醒": "题醒 提配 提行 体醒",
        "闹钟": "闹铃 闹表",
        "农历": "阴历 旧历",
        "今天": "今日 今儿 今儿个 today",
        "明天": "明日 明儿 明儿个 听日 tomorrow tmr",
        "零": "〇",
    },
    folded={pair[0]: pair[1] for pair in _TRADITIONAL.split()},
)
