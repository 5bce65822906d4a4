<cycles>
<transform translate="2.2 0 1.02"><include src="sphere.xml" /></transform>
</cycles>
