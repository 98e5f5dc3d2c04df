"""Portuguese. Only the markers are here, because this module is loaded to find a sentence's language."""

from scheduler.reader.accents import both_ways

# The last lines are Spanish too, so the other words or the person's language decide.
MARKERS = (
    both_ways("""
    lembra lembre lembrar lembrete lembrado avisa avise alarme esqueça esquecer acorda acorde preciso quero
    você podes pode uma meu minha da das na nas ao aos em com pra hoje amanhã manhã noite meio meia feira
    segunda terça quarta quinta sexta segundas terças quartas quintas sextas janeiro fevereiro março maio
    junho julho setembro outubro novembro dezembro natal páscoa daqui depois até toda todo ano anos fim úteis
    útil vem não agora adia adiar ligar dois duas três quatro sete oito nove dez onze doze quinze vinte
    trinta
    de que para por cada todos todas dia dias hora horas minuto minutos segundos semana semanas mês meses
    tarde madrugada sábado sábados domingo domingos abril agosto próximo próxima antes dentro diariamente
    semanalmente cinco seis
""")
    + " às à é hj"
)
