GIVEN = {"1980", "1990", "0.8", "0.2", "0.5"}


def phrases():
    return []
