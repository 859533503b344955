#include <stdio.h>

int main(void) {
    /* Ask for the scores, and print their average. */
    return 0;
}
