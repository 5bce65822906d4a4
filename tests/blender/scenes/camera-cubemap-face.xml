<cycles>
<include src="parts/gallery.xml" />
<camera width="32" height="24" camera_type="panorama" panorama_type="equiangular_cubemap_face"
  nearclip="3.3" />
</cycles>
