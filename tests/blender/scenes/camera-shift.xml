<cycles>
<include src="parts/gallery.xml" />
<camera width="24" height="32" fov="0.9" shift_x="0.15" shift_y="-0.1" />
</cycles>
