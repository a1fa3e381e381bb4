import etchlink


def test_entropy_rings_mark_the_open_cells_and_each_frame_is_timed(tmp_path):
    def lifts(entropy):
        frames = etchlink.frames(count=2, entropy=entropy, seed=4, paper=200, grid=40, strokes="raw")
        report = frames.write(tmp_path / str(entropy))
        assert [plot["minutes"] for plot in report["plots"]] == [frame.estimate()["minutes"] for frame in frames]
        return [plot["lifts"] for plot in report["plots"]]

    (half, whole), (half_ringed, whole_ringed) = lifts(False), lifts(True)
    assert 0.4 * 40 * 40 < half_ringed - half < 40 * 40
    assert whole == whole_ringed
