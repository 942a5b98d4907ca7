def __function__(a, b):
    return a + b
