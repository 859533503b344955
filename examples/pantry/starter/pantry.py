# Pantry. Fill in the functions first: each earns its points before main is written.


def describe(name, count):
    return ""


def total(counts):
    return 0


def read_amount():
    return 0


def main():
    pass


main()
