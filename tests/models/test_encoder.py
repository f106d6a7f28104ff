import numpy as np

from engine.models.masked import masked_model


def test_a_blank_is_read_the_same_alone_and_among_longer_and_shorter_ones():
    story = "We walked along the quiet river until the sun went down behind the hills and far away"
    blanks = [(story.rsplit(" ", left_out)[0], ".") for left_out in range(16)]
    together = masked_model().states(blanks)
    alone = np.vstack([masked_model().states([blank]) for blank in blanks])
    assert np.allclose(together, alone, atol=0.01)
