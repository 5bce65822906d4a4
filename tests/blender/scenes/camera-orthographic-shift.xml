<cycles>
<include src="parts/gallery.xml" />
<transform scale="3 3 1">
  <camera width="32" height="24" camera_type="orthograph" shift_x="-0.1" shift_y="0.05"
    nearclip="1.5" farclip="7.8" />
</transform>
</cycles>
