# Written for the benchmark.
def average(scores):
    total = 0
    for score in scores:
        total += score
    return total / len(scores)


def highest(scores):
    best = scores[0]
    for score in scores:
        if score > best:
            best = score
    return best


def main():
    count = int(input("How many scores? "))
    scores = [int(input(f"Score {number + 1}: ")) for number in range(count)]
    print(f"The average is {average(scores):.1f}.")
    print(f"The highest is {highest(scores)}.")


if __name__ == "__main__":
    main()
