# The reference solution, written for Gradewright's tests.
import os

FILE = "pantry.txt"


def describe(name, count):
    return f"{name}: {count}" + (" (low)" if count < 3 else "")


def total(counts):
    return sum(counts)


def read_amount():
    while True:
        amount = int(input("How many? "))
        if 1 <= amount <= 99:
            return amount
        print("Enter a number from 1 to 99.")


def load():
    if not os.path.exists(FILE):
        return {}
    with open(FILE) as file:
        return {name: int(count) for name, count in map(str.split, file)}


def main():
    pantry = load()
    while (command := input("Command (add, take, list, quit): ")) != "quit":
        if command == "add":
            name = input("Item: ")
            pantry[name] = pantry.get(name, 0) + read_amount()
            print(describe(name, pantry[name]))
        elif command == "take":
            name = input("Item: ")
            amount = read_amount()
            have = pantry.get(name, 0)
            if amount > have:
                print(f"You have only {have}.")
            elif amount == have:
                del pantry[name]
                print(f"No {name} left.")
            else:
                pantry[name] -= amount
                print(describe(name, pantry[name]))
        elif command == "list":
            for name in sorted(pantry):
                print(describe(name, pantry[name]))
            print(f"Total: {total(list(pantry.values()))}")
        else:
            print("Unknown command.")
    with open(FILE, "w") as file:
        for name in sorted(pantry):
            file.write(f"{name} {pantry[name]}\n")
    print("Saved.")


main()
