from connectary.stats.frequency import Frequency


def test_uses_by_one_writer_give_a_wider_interval_than_uses_by_many():
    many = Frequency.estimate(10, list("abcdefghij"), 1_000_000)
    one = Frequency.estimate(10, ["a"] * 10, 1_000_000)
    assert many == Frequency(10, (4.795, 18.39))  # Garwood's exact Poisson interval for 10
    assert one.per_million == 10 and one.interval[1] > 50
    assert Frequency.estimate(0, [], 1_000_000) == Frequency(0, (0, 3.689))


def test_pooled_corpora_weigh_by_their_words_and_their_errors_add_in_quadrature():
    small, large = Frequency(40, (28, 52)), Frequency(20, (17, 23))
    assert Frequency.pooled([(small, 1000), (large, 3000)]) == Frequency(25, (21.25, 28.75))
    assert Frequency.pooled([(small, 1000)]) == small
