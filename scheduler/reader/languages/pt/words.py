"""Portuguese words by class. `scheduler.reader.word_classes` says what each class is for."""

from scheduler.reader.meanings.neutral import ZONE_ABBREVIATIONS
from scheduler.reader.parsing.patterns import words
from scheduler.reader.word_classes import WordClasses

WEEKDAYS = "segunda terca quarta quinta sexta sabado domingo"
PLURAL_DAYS = "segundas tercas quartas quintas sextas sabados domingos"
MONTHS = """janeiro|jan fevereiro|fev marco|mar abril|abr maio|mai junho|jun julho|jul agosto|ago
    setembro|set outubro|out novembro|nov dezembro"""
ONES = "um dois tres quatro cinco seis sete oito nove"
TEENS = """dez onze doze treze catorze|quatorze quinze dezesseis|dezasseis dezessete|dezassete dezoito
    dezenove|dezanove"""
TENS = "vinte trinta quarenta cinquenta sessenta setenta oitenta noventa"
FIRSTS = "primeiro segundo|segunda terceiro quarto|quarta quinto|quinta"

_DAYS_AND_MONTHS = words(f"{WEEKDAYS} {PLURAL_DAYS} {MONTHS}".replace("|", " "))
_NOUNS = words("""
    hoje amanha ontem anteontem madrugada manhas tardes noites fds quinzena util feriado trimestre semestre
    natal pascoa carnaval quaresma
""")
_NAMES = words("""
    minuto hora dia semana mes ano manha tarde noite verao inverno outono primavera primeiro segundo terceiro
""")
_PAUSES = words("""
    que de do da dos das para pro porfavor por a à as às ao aos em no na nos nas com e ou mas se porque quando
    ate desde durante exceto menos cada todo todos hoje amanha este neste o os meu minha tenho tem é antes
    excepto tirando salvo depois sobre entre diariamente obrigado obrigada lembra avisa me so nao
""")

WORDS = WordClasses(
    ands=words("e"),
    ors=words("ou"),
    buts=words("mas"),
    agains=words("novamente"),
    alsos=words("tambem"),
    clause_openers=words("e mas entao"),
    pauses=_PAUSES | _DAYS_AND_MONTHS | ZONE_ABBREVIATIONS,
    verb_endings=("ar", "er", "ir", "por"),
    statement_marks=words("que"),
    topic_marks=words("de do da dos das sobre"),
    purposes=words("para pro"),
    attributives=words("de do da das deste"),
    lead_ins=words("porfavor acerca ai la tipo chamado intitulado"),
    sign_offs=words("porfavor obrigado obrigada valeu vlw obg"),
    subordinators=words("que sobre porque se quando"),
    speakers=words("me nos"),
    polite_verbs=words("pode podes poderia podias consegue voce"),
    polite_words=words("voce pode podes poderia porfavor ei oi ola ok e tambem agora me"),
    setting_verbs=words("""
        cria crie criar define defina definir poe ponha por coloca coloque colocar bota marca marque marcar
        adiciona adicione adicionar acrescenta acrescentar agenda agende agendar programa programe programar
        configura configure configurar ativa ative ativar faz faca fazer mete preciso quero queria
        gostaria acionar accionar inserir insere insira inclui inclua incluir anota anote anotar
    """),
    task_verbs=words("""
        resume resuma verifica verifique confere confira consulta busca busque procura procure pesquisa
        pesquise monitora monitore publica envia envie manda mande leia gera gere escreve escreva traduz
        sugira sugere recomenda recomende ensina ensine
    """),
    restaters=words("para que"),
    before_requests=words("e entao"),
    denials=words("""
        nao nunca qual quais como porque cancela cancele cancelar apaga apague apagar exclui exclua excluir
        remove remova remover elimina muda mude mudar altera alterar pausa pause pausar retoma pula adia adiar
        mostra mostre lista desliga desligar desativa obrigado obrigada pare
    """),
    question_verbs=words("tem tenho ha existe quando quantos"),
    question_words=words("qual quais quem onde como quanto"),
    subjects=words("isso isto ele ela eu"),
    definite=words("o a os as meu minha meus teu seu este do da dos das pelo"),
    fillers=words("""
        ok ta sim nao claro bom entao melhor talvez porfavor obrigado obrigada que tal pode ser seja quis
        dizer desculpa a as à às ao para de o em no na muda mude coloca poe passa adia so me ate
        novamente mais beleza verdade
    """),
    prepositions=words("para pro de do da"),
    clock_marks=words("às as à"),
    deadlines=words("ate antes"),
    durations=words("durante por seguidos seguidas proximo"),
    origins=words("desde de do da das"),
    determiners=words("meu minha teu tua seu sua nosso nossa"),
    late_adjectives=words(
        "diario diaria semanal quinzenal mensal bimestral trimestral semestral anual recorrente"
    ),
    linking_verbs=words("é sao sera era comeca termina abre fecha vence"),
    bookings=words("reservar reserva remarcar reagendar adiar marcar agendar mudar"),
    before_events=words("antes"),
    whens=words("quando"),
    exceptions=words("exceto excepto salvo excluindo tirando"),
    place_marks=words("horario"),
    leanings={
        words("acorda acordar levantar cafe_da pequeno_almoco aeroporto alarme"): 4,
        words("dormir deitar cama"): 12,
        words("jantar janta festa filme cinema show concerto bar noite"): 10,
    },
    time_nouns=_DAYS_AND_MONTHS | _NOUNS | _NAMES,
    numbers=words(f"{ONES} {TEENS} {TENS} cem".replace("|", " ")) - {"um"},
    names=_NAMES | words("domingos marco mar set out ago segunda quarta quinta"),
    qualifiers=words("""
        cada impar impares pares alternado ultimo penultimo proximo seguinte anterior passado passada atras
        meados bissexto lunar aleatorio aleatoria
    """),
    negations=words("nao nem nunca sem menos pulando"),
    links=words("""
        de do da dos das o a os as à às ao aos em no na nos nas pela desde ate entre antes depois apos este
        neste
    """),
    ties=words("antes depois desde apos"),
    conditions=words("durante enquanto se sempre quando"),
    plural_endings=("s",),
    false_friends=words("ana china lata lusa marta marte mata ora seara time"),
)
