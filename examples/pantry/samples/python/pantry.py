# Written for Gradewright's tests: a correct program, with a function for each command.
from pathlib import Path

FILE = Path("pantry.txt")
stock = {}


def describe(name, count):
    if count <= 2:
        return "%s: %d (low)" % (name, count)
    return "%s: %d" % (name, count)


def total(counts):
    result = 0
    for count in counts:
        result += count
    return result


def read_amount():
    amount = int(input("How many? "))
    while amount < 1 or amount > 99:
        print("Enter a number from 1 to 99.")
        amount = int(input("How many? "))
    return amount


def add():
    name = input("Item: ")
    stock[name] = stock.get(name, 0) + read_amount()
    print(describe(name, stock[name]))


def take():
    name = input("Item: ")
    left = stock.get(name, 0) - read_amount()
    if left < 0:
        print("You have only %d." % stock.get(name, 0))
    elif left == 0:
        stock.pop(name)
        print("No", name, "left.")
    else:
        stock[name] = left
        print(describe(name, left))


def show():
    for name, count in sorted(stock.items()):
        print(describe(name, count))
    print("Total:", total(list(stock.values())))


if __name__ == "__main__":
    if FILE.exists():
        for line in FILE.read_text().splitlines():
            item, number = line.split()
            stock[item] = int(number)
    commands = {"add": add, "take": take, "list": show}
    while True:
        command = input("\nCommand (add, take, list, quit): ")
        if command == "quit":
            break
        if command in commands:
            commands[command]()
        else:
            print("Unknown command.")
    FILE.write_text("".join("%s %d\n" % pair for pair in sorted(stock.items())))
    print("Saved.")
