"""Spanish words by class. `scheduler.reader.word_classes` says what each class is for."""

from scheduler.reader.meanings.neutral import ZONE_ABBREVIATIONS
from scheduler.reader.parsing.patterns import words
from scheduler.reader.word_classes import WordClasses

WEEKDAYS = "lunes martes miercoles jueves viernes sabado domingo"
MONTHS = """enero|ene febrero|feb marzo|mar abril|abr mayo|may junio|jun julio|jul agosto|ago
    septiembre|setiembre|sep|sept octubre|oct noviembre|nov diciembre|dic"""
ONES = "un dos tres cuatro cinco seis siete ocho nueve"
TO_29 = """diez once doce trece catorce quince dieciseis diecisiete dieciocho diecinueve veinte
    veintiuno|veintiun|veintiuna veintidos veintitres veinticuatro veinticinco veintiseis veintisiete
    veintiocho veintinueve"""
TENS = "treinta cuarenta cincuenta sesenta setenta ochenta noventa"
FIRSTS = "primero segundo tercero cuarto quinto"

_DAYS_AND_MONTHS = words(f"{WEEKDAYS} sabados domingos {MONTHS}".replace("|", " "))
_NOUNS = words("""
    hoy manana ayer anteayer mediodia medianoche madrugada mananas tardes noches finde findes quincena
    laborable festivo trimestre semestre navidad pascua cuaresma pm
""")
_NAMES = words(f"minuto hora dia semana mes ano tarde noche verano invierno otono primavera {FIRSTS}")
_PAUSES = words("""
    que de del para por porfavor a al en con y o pero si porque cuando hasta desde durante excepto menos
    salvo cada todos hoy manana pasado este el la los las lo mi mis tengo hay es antes despues luego sobre
    entre empezando diariamente gracias recuerdame avisame me solo mejor no
""")
_CLITICS = ("", "me", "te", "se", "nos", "le", "les", "lo", "la", "los", "las")

WORDS = WordClasses(
    ands=words("y"),
    ors=words("o u"),
    buts=words("pero"),
    thens=words("luego"),
    agains=words("nuevamente"),
    alsos=words("tambien"),
    clause_openers=words("y pero entonces luego ¿ ¡"),
    pauses=_PAUSES | _DAYS_AND_MONTHS | ZONE_ABBREVIATIONS,
    verb_endings=tuple(verb + clitic for verb in ("ar", "er", "ir") for clitic in _CLITICS),
    statement_marks=words("que"),
    topic_marks=words("de del sobre"),
    purposes=words("para"),
    attributives=words("de del"),
    lead_ins=words("porfavor acerca eh"),
    sign_offs=words("porfavor gracias"),
    subordinators=words("que sobre porque si cuando"),
    ifs=words("si"),
    speakers=words("me nos"),
    polite_verbs=words("¿ puedes podes puede podrias podria recuerdas avisas"),
    polite_words=words("puedes podes puede podrias podria porfavor oye hola ok vale y tambien ahora"),
    setting_verbs=words("""
        pon ponme ponga pone poneme poner ponerme crea creame cree crear programa programame programe
        programar configura configure configurar establece establezca establecer anade anadir agrega agregar
        haz hazme hacer fija fijar activa activar ajusta ajustar coloca colocar agenda agendar agendame
        necesito quiero quisiera prepara preparar organiza inicia iniciar enciende encender
    """),
    task_verbs=words("""
        resume resumeme revisa comprueba consulta busca buscame vigila monitorea publica envia manda lee
        genera escribe traduce mira verifica sugiereme recomiendame proponme ensename cuentame
    """),
    restaters=words("para que"),
    before_requests=words("y entonces"),
    denials=words("""
        no nunca cual cuales como porque cancela cancelar borra borrar elimina eliminar quita quitar cambia
        cambiar mueve mover edita pausa pausar reanuda salta pospon posponer muestra muestrame lista apaga
        apagar desactiva desactivar gracias deja
    """),
    question_verbs=words("hay tengo esta existe que cuando cuantos"),
    question_words=words("cual cuales quien donde como cuanto"),
    subjects=words("eso esto ella tu"),
    definite=words("el la los las mi mis tu ese esa este del"),
    fillers=words("""
        ok vale si no claro bueno pues mejor quiza quizas porfavor gracias que sea tal digo dije quise decir
        perdon entonces a al para de el la lo en ponlo hazlo cambia cambialo mueve muevelo pasalo pospon
        posponlo solo me hasta nuevamente dale mas
    """),
    prepositions=words("para de del"),
    clock_marks=words("a las"),
    deadlines=words("antes"),
    durations=words("durante por seguidos seguidas proximo"),
    origins=words("desde de del"),
    determiners=words("mi mis tu su nuestro nuestra"),
    linking_verbs=words("es son sera era empieza comienza termina abre cierra vence"),
    bookings=words("reservar reserva reservacion reservaciones reprogramar aplazar posponer cambiar mover"),
    before_events=words("antes"),
    whens=words("cuando"),
    exceptions=words("excepto salvo exceptuando excluyendo"),
    place_marks=words("horario"),
    leanings={
        words("desayuno desayunar despiertame despertar levantarme madrugar alarma"): 4,
        words("dormir acostarme cama"): 12,
        words("cena cenar fiesta pelicula cine concierto bar noche"): 10,
    },
    time_nouns=_DAYS_AND_MONTHS | _NOUNS | _NAMES,
    numbers=words(f"{ONES} {TO_29} {TENS} cien".replace("|", " ")) - {"un"},
    names=_NAMES | words("julio abril mar may ago"),
    qualifiers=words("""
        cada impar impares pares alterno ultimo penultimo proximo siguiente anterior pasado pasada hace
        mediados bisiesto lunar aleatorio aleatoria
    """),
    negations=words("no ni nunca sin menos quitando saltando"),
    links=words("de del el la los las a al en por desde hasta entre antes despues tras este"),
    ties=words("antes despues desde tras"),
    conditions=words("durante mientras si siempre cuando"),
    plural_endings=("s",),
    false_friends=words("ana china fondo lata marca marco marta marte mata ora sera sutra"),
)
