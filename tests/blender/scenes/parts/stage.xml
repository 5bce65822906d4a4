<cycles>
<include src="camera.xml" />
<include src="floor.xml" />
<include src="lamp.xml" />
<include src="world.xml" />
</cycles>
