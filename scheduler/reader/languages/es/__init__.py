"""Spanish. Only the markers are here, because this module is loaded to find a sentence's language."""

from scheduler.reader.accents import both_ways

# The last lines are Portuguese too, so the other words or the person's language decide.
MARKERS = both_ways("""
    recuérdame recuérdanos recuérdale recuérdamelo recuerda recuerdas recuerdes recordame recordarme
    recordatorio acuérdame acordame avísame avísanos avisarme despiértame alarma pon ponme puedes necesito
    quiero olvides el la las los del al y en un una mi mis con hoy mañana manana pasado noche mediodía
    medianoche lunes martes miércoles jueves viernes sábados finde enero febrero marzo mayo junio julio
    septiembre octubre noviembre diciembre navidad nochebuena nochevieja hasta después luego media cuarto
    año años diario quincena semanalmente laborables ahora pospón posponer llamar tres cuatro diez quince
    veinte treinta ocho siete nueve doce
    de que para por cada todos todas día días hora horas minuto minutos segundos semana semanas mes meses
    tarde madrugada sábado domingo domingos abril agosto próximo próxima antes dentro diariamente cinco seis
""")
