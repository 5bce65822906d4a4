<cycles>
<include src="parts/wires.xml" />
<camera width="32" height="24" fov="1.9" />
</cycles>
