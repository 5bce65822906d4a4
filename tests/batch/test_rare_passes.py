"""The passes that `all` leaves out: motion, denoising data, volumes and time; and deep mattes."""

import numpy
from harness import main
from numpy.testing import assert_allclose
from studio import KERNELS, PASSES, BatchTest, write_slider

RARE = "vector,denoising,denoising_motion,volume_scatter,volume_transmit,volume_majorant"
FLOOR, HAZE, SQUARE = (24, 32), (7, 32), (8, 16)


class RarePasses(BatchTest):
    def slide(self, *flags, **options):
        """The square moves one unit, which is eight pixels, in each frame."""
        scene = write_slider(self.folder / "slider.gltf", **options)
        flags = ("--size", "32x16", "--samples", 4, "--env", "none", *flags)
        return self.render("--passes", "vector,denoising_motion", *flags, scene=scene)

    def test_vectors_point_backwards_in_time_and_nothing_is_blurred(self):
        for options, pixels in (({}, -8), ({"moving": 1}, 8), ({"morphs": True}, -8)):
            picture = self.slide("--frame", 1, **options)
            assert_allclose(picture["Vector"][SQUARE], (pixels, 0, pixels, 0), atol=1e-3)
            assert_allclose(picture["Denoising Backward Motion"][SQUARE], (pixels, 0, 0), atol=1e-3)
            self.assertFalse(picture["Vector"][:, :10].any() or picture[""][:, :10, :3].any())
        assert_allclose(self.slide("--frame", 2)["Vector"][8, 24], (-8, 0, 0, 0), atol=1e-3)

    def test_there_are_no_vectors_under_motion_blur(self):
        self.assertFalse(self.slide("--frame", 1, "--shutter", 1)["Vector"].any())
        self.assertIn("empty while there is motion blur", self.last.errors)

    def test_denoising_data_and_volumes(self):
        picture = self.render("--passes", RARE, "--samples", 32, scene=PASSES)
        assert_allclose(picture["Denoising Depth"][FLOOR], numpy.hypot(8, 1.5026), 2e-3)
        self.assertTrue(0.9 < picture["Denoising Roughness"][FLOOR] < 1)
        both = picture["Volume Scatter"] + picture["Volume Transmit"]
        assert_allclose(picture["Volume Majorant"][HAZE], numpy.exp(-2 * 0.8 * 1.018), 0.01)
        self.assertEqual(picture["Volume Majorant"][FLOOR], 0)
        self.assertTrue((both <= picture[""][..., :3] * 1.001 + 1e-6).all())
        self.assertGreater(both[HAZE].sum(), 0.7 * picture[""][HAZE][:3].sum())
        flat = ("--set", "film/guides_follow_reflections=false", "--passes", "denoising_depth")
        assert_allclose(self.render(*flat, scene=PASSES)["Denoising Depth"][FLOOR], 8, 1e-4)

    def test_both_kernels_give_the_passes_of_the_cpu_and_their_own_time(self):
        then, later = ([1, 0, 0, x, 0, 1, 0, 0, 0, 0, -1, 8] for x in (-0.25, 0.5))
        flags = ["--passes", f"{RARE},depth,render_time", "--samples", 32]
        flags += ["--set", f"camera/motion={then + later}"]
        for switch in ("motion_spans_frames", "even_first_scattering"):
            flags += ["--set", f"film/{switch}=true"]
        pictures = [self.render(*flags, *kernel, scene=PASSES) for kernel in [(), *KERNELS]]
        assert_allclose(pictures[0]["Vector"][FLOOR], (2, 0, 4, 0), atol=1e-3)
        for picture in pictures:
            self.assertTrue((picture.layers.pop("Render Time") > 0).all())
        for picture in pictures[1:]:
            self.check_alike(picture, pictures[0])

    def test_a_pixel_keeps_as_many_names_as_there_are_levels(self):
        strips = "".join(
            '<mesh nverts="4" verts="0 1 2 3" '
            f'P="{x} -9 1 {x + 0.07} -9 1 {x + 0.07} 9 1 {x} 9 1"/>'
            for x in numpy.arange(-6, 6) * 0.07
        )
        scene = self.folder / "strips.xml"
        scene.write_text(f'<cycles><camera width="1" height="1"/>{strips}</cycles>')
        flags = ("--passes", "crypto_object", "--samples", 128, "--set")
        picture = self.render(*flags, "film/cryptomatte_levels=14", scene=scene)
        cover = numpy.ravel([picture[f"CryptoObject{i:02}"][0, 0, 1::2] for i in range(7)])
        assert_allclose(cover, [1 / 12] * 12 + [0] * 2, atol=0.02)
        self.assertNotIn("CryptoObject07", picture.layers)
        self.refuse(2, "levels must be 1 to 16", *self.words(*flags, "film/cryptomatte_levels=17"))


if __name__ == "__main__":
    main()
