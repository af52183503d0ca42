"""Words that give away what a column or a row is for."""

import re


def _words(text: str) -> frozenset[str]:
    return frozenset(text.split())


LABELS = _words(
    """
    label labels class classes target outcome output out result response category diagnosis species
    variety survived admitted accepted approved purchased passed churn fraud spam y
    play playtennis
    klasse ergebnis classe clase étiquette etiqueta resultado résultat espèce especie salida sortie
    класс метка результат 类别 标签 類別 クラス ラベル 클래스
    """
)
# "Sample ID" is always an identifier. "No." is one only if it is different in every row.
IDENTIFIERS = _words("id ids uid uuid identifier unnamed rowid rownames 编号 序号 編號")
COUNTERS = _words(
    """
    # № index idx row no nr num number n° nº serial sno obs observation case sample record
    student patient subject participant example point pattern номер 番号 번호
    nummer numero número numéro lfd zeile line entry item person respondent instance seq sl sr
    """
)
DATES = _words("date datum fecha дата 日期 日付")
REMARKS = _words("note notes comment comments remark remarks description source")
TOTALS = _words(
    "total totals subtotal sum summe gesamt somme suma totale totaal итого всего 合计 合計"
)
# These can also be the names of classes.
STATISTICS = _words(
    "mean average avg median min max sd std stdev count mittelwert moyenne promedio среднее 平均"
)
UNIT = re.compile(
    r"[(\[].*[)\]]|[-–%$€]|°.?|\w{1,4}/\w{1,4}|[kcmµ]?[mg][²³23]?|ms|sec|min|in|lbs?|ft|years?"
    r"|units?|points|pts|numeric|continuous|discrete|string|float|int"
)


def words_of(name: str) -> list[str]:
    """`PassengerId` and `passenger_id` are both ["passenger", "id"]."""
    spaced = re.sub(r"(?<=[a-z])(?=[A-Z])", " ", name)
    return re.findall(r"[^\W_]+°?|[#№]", spaced.lower())


def is_label_name(name: str) -> bool:
    return "".join(words_of(name)) in LABELS
