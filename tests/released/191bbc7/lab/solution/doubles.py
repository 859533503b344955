# Sample program, written for the tests.
import random


def double(number: int) -> int:
    return 2 * number


def main() -> None:
    rolls = 0
    while True:
        choice = input("1. Roll the dice\n2. Double a number\n3. Quit\nChoice: ")
        if choice == "1":
            first, second = random.randint(1, 6), random.randint(1, 6)
            rolls += 1
            print(f"You rolled {first} and {second}, which makes {first + second}.")
        elif choice == "2":
            print("Twice that is", double(int(input("Number? "))))
        else:
            break
    with open("rolls.txt", "w") as saved:
        saved.write(f"{rolls}\n")


if __name__ == "__main__":
    main()
