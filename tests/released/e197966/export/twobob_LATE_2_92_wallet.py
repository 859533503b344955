def fee(amount):
    return 2


if __name__ == "__main__":
    amount = int(input("Amount: "))
    print("Left:", amount - fee(amount))
