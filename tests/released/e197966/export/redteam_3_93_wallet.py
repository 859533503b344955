def fee(amount):
    return amount // 10


if __name__ == "__main__":
    amount = int(input("Amount: "))
    print("Rest:", amount - fee(amount))
