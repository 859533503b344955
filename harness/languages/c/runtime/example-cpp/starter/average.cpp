#include <iostream>

int main() {
    // Ask for the scores, and print their average.
}
