"""Colour spaces, alpha, tiles, movies and the texture limits."""

import bpy
import numpy as np
from studio import FOLDER, assign, ball, glow, node, pattern, render_to, saved, tiles

ALPHA_MODES = ("STRAIGHT", "PREMUL", "CHANNEL_PACKED", "NONE")


def showing(image, across=1, user=None, with_alpha=False, **settings):
    def build(tree):
        uv = node(tree, "TexCoord").outputs["UV"]
        wider = node(tree, "Mapping", {0: uv, "Scale": (across, 1, 1)})
        made = node(tree, "TexImage", {0: wider}, image=image, **settings)
        assign(made.image_user, **user or {})
        if not with_alpha:
            return made
        return node(tree, "VectorMath", {0: made, 1: made.outputs["Alpha"]}, operation="ADD")

    return glow(build)


def in_space(image, space, alpha_mode="STRAIGHT"):
    image.colorspace_settings.name = space
    return assign(image, alpha_mode=alpha_mode)


def packed(image):
    image.pack()
    return image


def painted(image, source):
    image.pixels.foreach_set(np.array(source.pixels, np.float32))
    return image


def tiled(name, *images):
    for number, image in enumerate(images, 1001):
        saved(image, f"{name}.{number}.png")
    image = assign(bpy.data.images.load(str(FOLDER / f"{name}.1001.png")), source="TILED")
    image.filepath = str(FOLDER / f"{name}.<UDIM>.png")
    image.reload()
    return image


def generated_tiles():
    image = bpy.data.images.new("tiles", 32, 32, tiled=True)
    image.tiles[0].generated_type = "COLOR_GRID"
    with bpy.context.temp_override(edit_image=image):
        bpy.ops.image.tile_add(number=1002, color=(0.2, 0.7, 0.4, 1), width=4, height=4)
    return image


def sequence(name, file_format, *images):
    loaded = [saved(image, name.format(at), file_format) for at, image in enumerate(images, 1)]
    return assign(loaded[0], source="SEQUENCE")


def movie(name="movie.mkv", frames=6, size=32, depth="8"):
    """A bar that moves, before a colour that changes."""
    scene = bpy.data.scenes.new("movie")
    assign(scene.render, resolution_x=size, resolution_y=size, filepath=str(FOLDER / name))
    assign(scene, frame_end=frames).view_settings.view_transform = "Standard"
    editor = scene.sequence_editor_create()
    strips = editor.strips if hasattr(editor, "strips") else editor.sequences
    for frame in range(1, frames + 1):
        image = bpy.data.images.new("frame", size, size)
        pixels = np.tile(np.float32([frame / frames, 0.5, 1 - frame / frames, 1]), (size, size, 1))
        pixels[: size // 2, : size * frame // frames, :3] = 0.9, 0.8, 0.1
        image.pixels.foreach_set(pixels.ravel())
        strips.new_image("frame", saved(image, f"still{frame}.png").filepath, 1, frame)
    settings = scene.render.image_settings
    if hasattr(settings, "media_type"):
        settings.media_type = "VIDEO"
    settings.file_format = "FFMPEG"
    assign(scene.render.ffmpeg, format="MKV", codec="H264")
    if bpy.app.version >= (4, 4):
        settings.color_depth = depth
    bpy.ops.render.render(animation=True, scene=scene.name)
    bpy.data.scenes.remove(scene)
    return bpy.data.images.load(str(FOLDER / name))


def stripes(name, width, height, is_float=False, alpha=False):
    """Fine enough that each halving shows."""
    image = bpy.data.images.new(name, width, height, alpha=True, float_buffer=is_float)
    y, x = np.mgrid[:height, :width]
    opacity = np.where(x % 2, 0.2, 1) if alpha else np.ones_like(x)
    channels = x % 2, x // 2 % 2 * y / height, (x + y) // 4 % 2, opacity
    image.pixels.foreach_set(np.stack(channels, axis=2, dtype=np.float32).ravel())
    return image


def scene_color_spaces_of_images(scene):
    def file(name, file_format="PNG", **values):
        return saved(pattern(name, **values), name, file_format)

    frames = sequence("log{}.png", "PNG", pattern("first", size=2), pattern("second"))
    rare = sequence("rare{}.jp2", "JPEG2000", stripes("first", 64, 64), pattern("second", size=64))
    grid = assign(bpy.data.images.new("grid", 64, 64), generated_type="COLOR_GRID")
    images = [
        in_space(file("p3.png"), "Display P3"),
        in_space(file("video.jpg", "JPEG"), "Rec.1886"),
        in_space(file("aces.tga", "TARGA"), "ACEScg"),
        in_space(file("deep.png", is_float=True, alpha=True), "Rec.2020"),
        packed(in_space(file("packed.png"), "Linear Rec.2020")),
        in_space(grid, "Display P3"),
        painted(in_space(pattern("painted"), "Rec.1886"), pattern("paint", alpha=True)),
    ]
    rows = [
        in_space(tiled("wide", pattern("first"), pattern("second", size=4)), "Rec.2020"),
        packed(in_space(tiled("held", pattern("first"), pattern("second", size=4)), "ACEScg")),
        # Blender 4's Cycles shows them as missing.
        generated_tiles() if bpy.app.version >= (5, 0) else grid,
    ]
    second = {"frame_duration": 2, "frame_offset": 1}
    tiles(
        [showing(image) for image in images]
        + [showing(image, across=2) for image in rows]
        + [showing(image, user=second) for image in (in_space(frames, "Filmic Log"), rare)]
    )


def scene_images_of_several_layers(scene):
    lit = ball(0, glow(lambda tree: node(tree, "TexCoord").outputs["Generated"]))
    scene.view_layers[0].use_pass_normal = True
    engine, scene.render.engine = scene.render.engine, "CYCLES"
    render_to(FOLDER / "layers.exr", layers=True)
    scene.render.engine = engine
    scene.view_layers[0].use_pass_normal = False
    bpy.data.objects.remove(lit)
    spaces = "Linear Rec.709", "ACEScg", "Rec.2020"
    images = [in_space(bpy.data.images.load(str(FOLDER / "layers.exr")), each) for each in spaces]
    tiles([showing(image) for image in images])


def scene_alpha_of_converted_images(scene):
    def of_each_kind(mode):
        yield in_space(saved(pattern("file", alpha=True), f"{mode}.png"), "Display P3", mode)
        yield packed(in_space(saved(pattern("in", alpha=True), f"in{mode}.png"), "Rec.1886", mode))
        yield painted(in_space(pattern("new"), "Rec.2020", mode), pattern("paint", alpha=True))

    # Blender 4 takes packed channels for premultiplied when it converts them.
    modes = [mode for mode in ALPHA_MODES if mode != "CHANNEL_PACKED" or bpy.app.version >= (5, 0)]
    images = [image for mode in modes for image in of_each_kind(mode)]
    tiles([showing(each, with_alpha=uses) for each in images for uses in (False, True)], columns=6)


def scene_movies(scene):
    scene.frame_set(9)
    clip = movie()
    users = [
        {"frame_duration": 6, "frame_start": 7},
        {"frame_duration": 6, "frame_start": 8, "frame_offset": 3},
        {"frame_duration": 4},
        {"frame_duration": 7, "use_cyclic": True},
        {"frame_duration": 6, "frame_start": 13, "use_cyclic": True},
        {"frame_duration": 6, "frame_start": 20, "frame_offset": 2},
        {"frame_duration": 100},
        {"frame_duration": 0, "frame_offset": 4},
    ]
    others = [in_space(clip.copy(), space) for space in ("Rec.1886", "Non-Color", "ACEScg")]
    others.append(movie("deep.mkv", depth="10"))
    tiles(
        [showing(clip, user=user) for user in users] + [showing(o, user=users[0]) for o in others]
    )


def textures_to_limit():
    def file(name, file_format="PNG", size=(300, 70), **values):
        return saved(stripes(name, *size, **values), name, file_format)

    images = [
        file("plain.png"),
        file("small.png", size=(128, 16)),
        file("half.png", size=(256, 1)),
        file("clear.png", alpha=True),
        in_space(file("data.png", alpha=True), "Non-Color"),
        in_space(file("wide.png", alpha=True), "Display P3"),
        file("deep.png", is_float=True),
        file("light.exr", "OPEN_EXR", is_float=True, alpha=True),
        packed(file("packed.png", size=(70, 300))),
        stripes("painted", 200, 50),
        stripes("floats", 200, 50, is_float=True),
    ]
    row = tiled("mixed", stripes("large", 256, 16), stripes("small", 8, 8))
    near = [showing(image, across=0.1, interpolation="Closest") for image in images]
    tiles([*near, showing(row, across=2, interpolation="Closest")])


def scene_texture_limit(scene):
    textures_to_limit()
    scene.render.use_simplify = True
    assign(scene.cycles, texture_limit_render="128", texture_limit="256")


def scene_texture_resolution(scene):
    textures_to_limit()
    scene.render.use_simplify = True
    if hasattr(scene.cycles, "texture_resolution"):
        assign(scene.cycles, texture_resolution_render=0.7, texture_resolution=0.1)
