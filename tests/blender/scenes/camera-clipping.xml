<cycles>
<include src="parts/gallery.xml" />
<camera width="32" height="24" fov="1" nearclip="4.2" farclip="7.6" />
</cycles>
