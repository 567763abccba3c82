from tests.modes.contract import Contract

CONTRACT = Contract(quick=[[], [()], [(1,)]], slow=[], damages=[])
