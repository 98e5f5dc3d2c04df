"""Portuguese, as said in Berlin on Wednesday 6 January 2027 at 10:00."""

from datetime import datetime

import pytest

from scheduler.reader import checkins, read
from scheduler.reader.accents import PLAIN
from tests.scheduler.reader.test_es import documented, ignored_qualifiers
from tests.scheduler.reader.test_reader import BERLIN, said, table, words

NOW = datetime(2027, 1, 6, 10, tzinfo=BERLIN)

TIMES = """
    amanhã às 15h30 | Thu 7 Jan at 15:30
    amanhã 6h30 | Thu 7 Jan at 06:30
    depois de amanhã de tarde | Fri 8 Jan at 15:00
    às 7h da noite | Wed 6 Jan at 19:00
    esta noite às 8h | Wed 6 Jan at 20:00
    hj 19h | Wed 6 Jan at 19:00
    ao meio-dia e meia | Wed 6 Jan at 12:30
    à meia-noite e quinze | Thu 7 Jan at 00:15
    às dez para as seis | Wed 6 Jan at 17:50
    às seis menos um quarto | Wed 6 Jan at 17:45
    às dezassete e vinte e cinco | Wed 6 Jan at 17:25
    daqui 10 min | Wed 6 Jan at 10:10
    daqui a uma hora e meia | Wed 6 Jan at 11:30
    daqui a 1h30 | Wed 6 Jan at 11:30
    de hoje a uma semana às 5 | Wed 13 Jan at 17:00
    de hoje a oito | Wed 13 Jan at 09:00
    segunda | Mon 11 Jan at 09:00
    na 6ª feira às 10 | Fri 8 Jan at 10:00
    na segunda segunda-feira de fevereiro | Mon 8 Feb at 09:00
    quinta da semana que vem | Thu 14 Jan at 09:00
    sexta 15/01 | Fri 15 Jan at 09:00
    05/03 às 14h | Fri 5 Mar at 14:00
    dia 25 de dez | Sat 25 Dec at 09:00
    dia 3 do mês que vem | Wed 3 Feb at 09:00
    no carnaval | Tue 9 Feb at 09:00
    sexta-feira, 15 | Fri 15 Jan at 09:00
    de hora em hora até as 18h | Every hour, until Wed 6 Jan at 18:00
    todo dia 8h | Every day at 08:00
    todo dia 8 | Monthly on the 8th at 09:00
    toda segunda e quarta às 7h | Every Monday and Wednesday at 07:00
    às terças-feiras às 19h | Every Tuesday at 19:00
    de seg a sex às 7h | Weekdays at 07:00
    todo dia às 22h menos sábado e domingo | Weekdays at 22:00
    dia sim, dia não às 8h | Every 2 days at 08:00, from Fri 8 Jan
    de 15 em 15 dias | Every other Wednesday at 09:00, from Wed 20 Jan
    de meia em meia hora | Every 30 minutes
    todo quinto dia útil | Monthly on the fifth weekday at 09:00
    na última sexta de cada mês | Monthly on the last Friday at 09:00
    meio dia | Wed 6 Jan at 12:00
    amanhã umas 3 da tarde | Thu 7 Jan at 15:00
    amanhã no finalzinho da manhã | Thu 7 Jan at 11:00
    sexta de tardezinha | Fri 8 Jan at 17:00
    amanhã das 14h às 15h | Thu 7 Jan at 14:00
    amanhã às 10, aliás às 11 | Thu 7 Jan at 11:00
    nessa madrugada às 3 | Thu 7 Jan at 03:00
    quando for 4 horas | Wed 6 Jan at 16:00
    daki 10 min | Wed 6 Jan at 10:10
    até sexta | Fri 8 Jan at 09:00
    até as 18h | Wed 6 Jan at 18:00
    de 2a a 6a às 7h | Weekdays at 07:00
    domingos às 8h | Every Sunday at 08:00
    todo mês até o dia 10 | Monthly on the 10th at 09:00
    hoje meia noite e meia | Thu 7 Jan at 00:30
    hj final do dia | Wed 6 Jan at 17:00
    1o de março | Mon 1 Mar at 09:00
    na próxima 2ª às 9h | Mon 11 Jan at 09:00
    tds os dias 7h | Every day at 07:00
    td dia às 8 tirando fim de semana | Weekdays at 08:00
    todas as manhãs às 7 até sexta | Every day at 07:00, until Fri 8 Jan
    em junho 9 | Wed 9 Jun at 09:00
    em 26-8 | Thu 26 Aug at 09:00
    em 14-09-27 | Tue 14 Sep at 09:00
    na próxima quinta-feira 14 | Thu 14 Jan at 09:00
    no fim de amanhã | Thu 7 Jan at 17:00
    no final da sexta | Fri 8 Jan at 17:00
    às catorze e zero sete | Wed 6 Jan at 14:07
    às catorze e um | Wed 6 Jan at 14:01
    em cento e dez minutos | Wed 6 Jan at 11:50
    na quarta-feira de cinzas | Wed 10 Feb at 09:00
    na quinta-feira santa | Thu 25 Mar at 09:00
    na sexta da paixão | Fri 26 Mar at 09:00
    na segunda-feira de páscoa | Mon 29 Mar at 09:00
    no dia de todos os santos | Mon 1 Nov at 09:00
    na proclamação da república | Mon 15 Nov at 09:00
    no próximo natal | Sat 25 Dec at 09:00
    na noite de ano novo | Fri 31 Dec at 21:00
    todos os dias treze e vinte minutos | Every day at 13:20
    no último dia dos próximos três meses | Monthly on the last day at 09:00, until Wed 31 Mar
"""


@pytest.mark.parametrize(("text", "meaning"), table(TIMES))
def test_time_is_read_wherever_it_stands_and_without_accents(text, meaning):
    for form in (
        "me lembra {} de regar o ficus",
        "lembra-me de regar o ficus {}",
        "{} me avisa pra regar o ficus",
    ):
        for sentence in (form.format(text), form.format(text).translate(str.maketrans(PLAIN))):
            reading = said(sentence)
            assert (words(reading), reading.message, reading.language) == (meaning, "regar o ficus", "pt")
            assert reading.is_request


@pytest.mark.parametrize(("text", "meaning"), documented("Portuguese"))
def test_documented_example_is_read_as_shown(text, meaning):
    assert words(said(text)) == meaning


TASKS = """
    me lembra amanhã de pagar a segunda parcela | Thu 7 Jan at 09:00 | pagar a segunda parcela
    me lembra de pedir a segunda via na sexta | Fri 8 Jan at 09:00 | pedir a segunda via
    me lembra de usar a quarta chave amanhã | Thu 7 Jan at 09:00 | usar a quarta chave
    me lembra de pegar as 3 caixas amanhã | Thu 7 Jan at 09:00 | pegar as 3 caixas
    me lembra às 17h de preparar a aula de segunda | Wed 6 Jan at 17:00 | preparar a aula de segunda
    me lembra sábado de fazer o café da manhã | Sat 9 Jan at 09:00 | fazer o café da manhã
    me lembra amanhã de ligar para o Marco | Thu 7 Jan at 09:00 | ligar para o Marco
    me lembra sábado de ligar para a Rita às 5 | Sat 9 Jan at 17:00 | ligar para a Rita
    me lembra de pôr o lixo para fora terça | Tue 12 Jan at 09:00 | pôr o lixo para fora
    me lembra amanhã de manhã de ligar às 8 | Thu 7 Jan at 08:00 | ligar
    me lembra às 22h do remédio da noite | Wed 6 Jan at 22:00 | remédio da noite
    me lembra amanhã de correr de tarde | Thu 7 Jan at 15:00 | correr
    me lembra todo dia um copo de água | Every day at 09:00 | um copo de água
    me lembra de ligar pro Domingos amanhã | Thu 7 Jan at 09:00 | ligar pro Domingos
    me lembra de ver a Ana Domingos amanhã às 10 | Thu 7 Jan at 10:00 | ver a Ana Domingos
    me lembra de ir na rua 25 de março amanhã | Thu 7 Jan at 09:00 | ir na rua 25 de março
    me dá um toque às 16h pra buscar a Júlia | Wed 6 Jan at 16:00 | buscar a Júlia
    me lembra durante 5 dias às 21h de remar | Every day at 21:00, until Sun 10 Jan | remar
    chamada semanal às 13h | Every Wednesday at 13:00 | chamada
    aula de inglês semanal quinta 20h | Every Thursday at 20:00 | aula de inglês
    cria um evento recorrente segunda às 9h alinhamento | Every Monday at 09:00 | alinhamento
    define um lembrete diário para as 7h meditar | Every day at 07:00 | meditar
    me lembra de comprar passe mensal amanhã | Thu 7 Jan at 09:00 | comprar passe mensal
    me lembra da reunião semanal amanhã | Thu 7 Jan at 09:00 | reunião semanal
    me lembra de marcar uma reunião semanal amanhã | Thu 7 Jan at 09:00 | marcar uma reunião semanal
    me lembra às catorze quarenta de remar | Wed 6 Jan at 14:40 | remar
    me lembra dos relatórios semanais sexta | Fri 8 Jan at 09:00 | relatórios semanais
    cria um treino semanal para quinta às 19h | Every Thursday at 19:00 | cria um treino
    ensaios quinzenais às quintas às 19h | Every other Thursday at 19:00, from Thu 7 Jan | ensaios
    avisa-me meia hora antes do comboio das 18h | Wed 6 Jan at 17:30 | comboio das 18h
"""


@pytest.mark.parametrize(("text", "meaning", "message"), table(TASKS))
def test_the_task_keeps_its_own_numbers_and_days(text, meaning, message):
    assert (words(said(text)), said(text).message) == (meaning, message)


@pytest.mark.parametrize("text", ["no domingo de ramos", "entre 4 e 7 de junho", "em 5-10"])
def test_a_day_that_cannot_be_placed_brings_a_question(text):
    assert said(f"me lembra {text} de remar").question


def test_nudges_zones_and_addressees():
    assert said("me lembra de remar a cada 10 min até eu fazer").nudge_seconds == 600
    assert (
        said("me lembra amanhã às 9h horário de Brasília de remar").schedule.zone.key == "America/Sao_Paulo"
    )
    assert said("lembra a @ana na quinta de trazer pão").addressee == "@ana"
    assert said("lembra a gente na quinta da retro").addressee == "us"


@pytest.mark.parametrize("text", ["amanhã vou ao médico", "isso me lembra a festa de sábado"])
def test_talk_about_a_time_is_no_request(text):
    assert not said(text).is_request


@pytest.mark.parametrize("hint", [None, "es", "pt-br", "en"])
def test_spanish_and_portuguese_are_told_apart_whatever_the_hint(hint):
    texts = (
        "/remind cada domingo a las 9 remar",
        "/remind cada domingo às 9 remar",
        "/remind na segunda remar",
    )
    assert [read(text, NOW, BERLIN, language=hint).language for text in texts] == ["es", "pt", "pt"]


def test_an_order_that_opens_as_a_spanish_one_does_is_read_in_its_own_language():
    for text in ("ausente até segunda", "ausente hasta el lunes"):
        assert checkins.read_order(text).action == checkins.read_excuse(text).action == checkins.Action.AWAY


def test_qualifier_changes_the_schedule_or_brings_a_question():
    forms = ("me lembra {} {} de remar", "me lembra de remar {} {}", "{} {}, me lembra de remar")
    of_a_repeat = """
        nas semanas ímpares|a não ser que chova|menos nas férias|durante a quaresma|até março|só no inverno
        a partir do mês que vem|exceto no Natal|mas não em agosto|semana sim, semana não|por 2 semanas
        menos na primeira segunda|se fizer sol|depois de 5 de março|enquanto houver aulas|em anos bissextos
    """
    of_a_one_shot = """
        e uma semana antes|e duas horas antes|e no dia seguinte|e de novo às 19h|ou no sábado|de 2029
        do ano que vem|daqui a duas semanas|e depois todo dia|horário de Tóquio|e no dia 30|3 semanas depois
    """
    assert ignored_qualifiers(forms, ("todo dia às 8h", "às segundas às 18h"), of_a_repeat) == []
    assert ignored_qualifiers(forms, ("na sexta às 15h", "dia 12 de março ao meio-dia"), of_a_one_shot) == []
