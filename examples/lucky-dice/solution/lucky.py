import os
import random

coins = 20
if os.path.exists("coins.txt"):
    with open("coins.txt") as file:
        coins = int(file.read())

while (choice := input("\n1. Bet\n2. Show coins\n3. Quit\nChoice: ")) != "3":
    if choice == "2":
        print("Coins:", coins)
    elif choice == "1":
        bet = int(input("How many coins? "))
        if not 1 <= bet <= coins:
            print("You cannot bet that.")
            continue
        first, second = random.randint(1, 6), random.randint(1, 6)
        print(f"You rolled {first} and {second}.")
        print("You win!" if first + second >= 8 else "You lose.")
        coins += bet if first + second >= 8 else -bet

with open("coins.txt", "w") as file:
    file.write(str(coins))
