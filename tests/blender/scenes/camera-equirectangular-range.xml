<cycles>
<include src="parts/gallery.xml" />
<camera width="32" height="24" camera_type="panorama" shift_x="0.1"
  longitude_min="-1" longitude_max="2.5" latitude_min="-0.6" latitude_max="1.3" farclip="4" />
</cycles>
