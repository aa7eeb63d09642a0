from unroll import figure, marks


@figure(alt="Harbours by their range.")
def ranking():
    return marks.bars(list(range(22, 0, -1)), labels=[f"Harbour {n}" for n in range(22)])
