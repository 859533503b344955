format: 1
late: { percentPerDay: 10 }
daysLate: { 2: 1 }
