#include <iomanip>
#include <iostream>

int main() {
    int count = 0;
    double sum = 0;
    std::cout << "How many scores? ";
    std::cin >> count;
    for (int number = 1; number <= count; number++) {
        int score = 0;
        std::cout << "Score " << number << ": ";
        std::cin >> score;
        sum += score;
    }
    std::cout << "The average is " << std::fixed << std::setprecision(1) << sum / count << ".\n";
}
